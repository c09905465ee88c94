// Keeps the screen that is on show up to date.
import { announce, byId, pause, redraw, screen } from "./page.js";
import { request } from "./server.js";

const POLL_MS = { shown: 500, hidden: 4000 };
export const isOverlay = location.pathname.endsWith("/overlay");

// What each request says besides the version that is on show.
export const asking = new URLSearchParams(isOverlay ? { overlay: 1 } : {});
// The seat, number and title of what is on show.
export const shown = () => screen.firstElementChild?.dataset ?? {};

let latestRefresh = 0;
let ourRefreshes = 0;
let drawn = "";
// When somebody else's line last changed the screen, perhaps under a finger.
export let movedAt = 0;

// A button that changes between a press and its release would do something else.
let pressedAt = 0;
const release = () => {
  pressedAt = 0;
};
addEventListener(
  "pointerdown",
  () => {
    pressedAt = Date.now();
  },
  true,
);
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(release, 60), true);

const fields = () => [...screen.querySelectorAll("[data-field]")];

// Only what has changed moves.
function draw(html) {
  const before = new Map(fields().map((field) => [field.dataset.field, field.textContent]));
  const latest = () => screen.querySelector(".history [data-fold]")?.dataset.fold;
  const was = latest();
  redraw(screen, html);
  if (latest() !== was) screen.querySelector(".history")?.scrollTo(0, 0);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const field of fields()) {
    if ((before.get(field.dataset.field) ?? field.textContent) === field.textContent) continue;
    const glow = { background: "var(--glow)", boxShadow: "0 0 0 3px var(--glow)", offset: 0 };
    (field.closest(".track") ?? field).animate([glow], { duration: 1600, easing: "ease-in" });
  }
}

async function fetchAndDraw(isOurs) {
  const mine = ++latestRefresh;
  const answer = await request(`ui/screen?have=${shown().version ?? ""}&${asking}`);
  const working = decodeURIComponent(answer?.headers.get("Working") ?? "");
  byId("offline").hidden = answer !== null;
  Object.assign(byId("working"), { textContent: working, hidden: !working });
  while (Date.now() - pressedAt < 1000) await pause(30);
  const html = answer?.text ?? "";
  if (mine !== latestRefresh || html === drawn || !html.trimStart().startsWith("<")) return;
  if (!isOurs && drawn) movedAt = Date.now();
  drawn = html;
  draw(html);
  document.title = shown().title;
  announce("drawn");
}

// Shows what this seat has just done. No poll may overtake it.
export async function refresh() {
  ourRefreshes += 1;
  await fetchAndDraw(true);
  ourRefreshes -= 1;
}

const poll = () => ourRefreshes || fetchAndDraw(false);

export async function follow() {
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  for (;;) {
    await poll();
    await pause(document.hidden ? POLL_MS.hidden : POLL_MS.shown);
  }
}
