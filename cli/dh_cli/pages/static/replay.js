const beats = [...document.querySelectorAll("#beats > li")];
const cards = document.querySelectorAll("template");
const [board, scrub, play] = ["board", "scrub", "play"].map((id) => document.getElementById(id));
let at = 0;
let timer = null;
let addressTimer = null;

// With their ids, the browser would scroll past the table to the list at each link.
const beatOf = new Map();
beats.forEach((beat, index) => {
  for (const named of [beat, ...beat.querySelectorAll("[id]")]) {
    beatOf.set(Number(named.id), index);
    named.removeAttribute("id");
  }
});
const strip = document.querySelector(".marks");
const markedBeat = (mark) => beatOf.get(Number(mark.getAttribute("href").slice(1)));
document.querySelector(".replay").classList.add("live");

const rowsOf = (index) =>
  JSON.parse(beats[index].dataset.board).map((row) => row.map((card) => cards[card].content.cloneNode(true)));

function show(index) {
  at = Math.max(0, Math.min(index, beats.length - 1));
  const before = new Map();
  for (const card of at ? rowsOf(at - 1).flat() : []) {
    for (const field of card.querySelectorAll("[data-field]")) before.set(field.dataset.field, field.textContent);
  }
  for (const [n, row] of rowsOf(at).entries()) board.children[n].replaceChildren(...row);
  for (const field of board.querySelectorAll("[data-field]")) {
    const was = before.get(field.dataset.field);
    const picked = was === undefined ? field.closest(".card") : field.closest(".track") || field;
    if (!picked || was === field.textContent || !(field.textContent || was === undefined)) continue;
    picked.classList.add("changed");
    const by = Number(field.textContent) - Number(was);
    if (by) field.dataset.by = by > 0 ? `+${by}` : `−${-by}`;
    field.closest(".card")?.classList.add(by > 0 && /(hp|armor)_marked$/.test(field.dataset.field) ? "hit" : "touched");
  }
  // A foe's numbers are not the players' to see, so the headline may be all that shows who was hit.
  const told = beats[at].querySelector(".headline").textContent;
  for (const card of board.querySelectorAll(".card")) {
    if (told.includes(card.getAttribute("aria-label"))) card.classList.add("touched");
  }

  const beat = beats[at];
  document.getElementById("beat").replaceChildren(...beat.firstElementChild.cloneNode(true).childNodes);
  document.querySelector("#beats [aria-current]")?.removeAttribute("aria-current");
  beat.setAttribute("aria-current", "step");
  beat.parentElement.scrollTop = beat.offsetTop - beat.parentElement.clientHeight / 2;
  document.getElementById("needle").style.left = `${(100 * (at + 0.5)) / beats.length}%`;
  document.getElementById("position").textContent = `Beat ${at + 1} of ${beats.length}`;
  scrub.value = at;
  strip.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const mark = [...strip.children].findLast((one) => markedBeat(one) <= at);
  mark?.setAttribute("aria-current", "true");
  strip.scrollLeft = mark ? mark.offsetLeft - (strip.clientWidth - mark.clientWidth) / 2 : 0;
  if (at === beats.length - 1) setPlaying(false);
}

// The recording comes a minute at a time, since the server mixes its tracks. The table shown is that of each second.
const follow = document.getElementById("follow");
const heard = beats.filter((beat) => follow && beat.dataset.heard === follow.dataset.transcript);
const sound = new Audio();
const PIECE_MS = 60000;
let pieceStart = 0;
const isFollowing = () => follow?.getAttribute("aria-pressed") === "true";

function playFrom(ms) {
  pieceStart = Math.max(Math.round(ms), 0);
  sound.src = `${follow.dataset.sound}&from=${pieceStart}&to=${pieceStart + PIECE_MS}`;
  sound.play().catch(() => {});
}

const playBeat = () =>
  playFrom(Number((heard.find((beat) => beats.indexOf(beat) >= at) ?? heard.at(-1)).dataset.start) - 3000);

function setFollowing(following) {
  follow.setAttribute("aria-pressed", following);
  follow.textContent = following ? "Stop the recording" : "Follow the recording";
  if (following) playBeat();
  else sound.pause();
}

follow?.addEventListener("click", () => setFollowing(!isFollowing()));
sound.addEventListener("error", () => setFollowing(false));
sound.addEventListener("ended", () =>
  1000 * sound.duration < PIECE_MS - 50 ? setFollowing(false) : playFrom(pieceStart + PIECE_MS),
);
sound.addEventListener("timeupdate", () => {
  const next = heard.find((beat) => Number(beat.dataset.end) > pieceStart + 1000 * sound.currentTime);
  const index = Math.max(next ? beats.indexOf(next) - 1 : beats.length - 1, 0);
  if (isFollowing() && index !== at) show(index);
});

function go(index) {
  show(index);
  if (isFollowing()) playBeat();
  // Safari throws after 100 of these in 30 seconds.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, "", `${location.href.split("#")[0]}#${beats[at].dataset.number}`),
    350,
  );
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => go(at + 1), 1800) : null;
  play.textContent = playing ? "Pause" : "Play";
}

function toNext(kind, direction) {
  let index = at + direction;
  while (beats[index] && !beats[index].classList.contains(kind)) index += direction;
  go(index);
}

const KEYS = {
  ArrowLeft: () => go(at - 1),
  ArrowRight: () => go(at + 1),
  ArrowUp: () => toNext("scene", -1),
  ArrowDown: () => toNext("scene", 1),
  t: () => toNext("turn", 1),
  T: () => toNext("turn", -1),
  Home: () => go(0),
  End: () => go(beats.length),
  " ": () => {
    if (!timer && at === beats.length - 1) go(opening());
    setPlaying(!timer);
  },
};

addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  document.activeElement?.closest("button")?.blur();
  KEYS[event.key]();
});
for (const button of document.querySelectorAll("[data-go]")) button.addEventListener("click", KEYS[button.dataset.go]);
scrub.addEventListener("input", () => go(Number(scrub.value)));

// A number that is no beat's, such as a secret's, leads to the beat before it.
function followLink(address) {
  const number = Number(address.slice(1));
  go(beatOf.get(number) ?? beats.findLastIndex((beat) => Number(beat.dataset.number) <= number));
  if (board.getBoundingClientRect().top < 0) scrollTo(0, 0);
}
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) event.preventDefault();
  if (link) followLink(link.getAttribute("href"));
});
addEventListener("hashchange", () => followLink(location.hash));
// The set-up before the first scene, or before the first play, is only a step back away.
function opening() {
  const first = beats.findIndex(
    (beat) => !["setup", "session", "resource", "countdown", "story"].includes(beat.dataset.kind),
  );
  return Math.max(first, 0);
}
if (location.hash) followLink(location.hash);
else show(opening());
