// What the GM adds to recaps and replays. A draft is kept in this tab until it is accepted or discarded.
import { encoded, UPLOAD_MS } from "./files.js";
import { complain } from "./messages.js";
import { fetchPad, openPad } from "./pads.js";
import { pad, whileBusy } from "./page.js";
import { errorIn, request, seatKey } from "./server.js";
import { forThisTab } from "./storage.js";
import { onTap } from "./taps.js";

const deskForm = () => pad.querySelector("[data-desk]");
const keptName = (session) => `recap ${seatKey} ${session}`;

function draftOn(form) {
  const paragraphs = [...form.querySelectorAll(".paragraph")].map((one) => ({
    title: one.elements.title.value,
    text: one.elements.text.value,
    cites: one.dataset.cites,
  }));
  const { headline, voice, length } = Object.fromEntries(new FormData(form));
  return { headline, paragraphs, voice, length, seen: form.dataset.seen };
}

const keepDesk = (form) => forThisTab.setItem(keptName(form.dataset.desk), JSON.stringify(draftOn(form)));

async function showDesk(session, body) {
  const address = `recap?session=${session}`;
  const html = await fetchPad(address, body);
  if (!html) return null;
  const scrolled = deskForm() ? pad.scrollTop : 0;
  // Paragraphs change places, so no field may keep what was typed in it.
  pad.replaceChildren();
  openPad(address, html);
  pad.scrollTop = scrolled;
  return deskForm();
}

const openDesk = (session) => showDesk(session, JSON.parse(forThisTab.getItem(keptName(session))) ?? undefined);

async function tapDesk(button) {
  const { form, dataset } = button;
  const session = form.dataset.desk;
  if (dataset.do === "discard") {
    if (!confirm("Go back to the recap that the players have?")) return;
    forThisTab.removeItem(keptName(session));
    return showDesk(session);
  }
  form.inert = true;
  if (dataset.do === "write") button.textContent = "Writing…";
  const asked = { ...draftOn(form), do: dataset.do, key: form.dataset.key, pasted: form.elements.pasted.value };
  const shown = await showDesk(session, asked);
  form.inert = false;
  if (dataset.do === "write") button.textContent = "Ask again";
  if (!shown) return;
  if ("accepted" in shown.dataset) forThisTab.removeItem(keptName(session));
  else keepDesk(shown);
  if (["accept", "write", "paste"].includes(dataset.do)) pad.scrollTop = 0;
  if (dataset.do === "check") showMarks(shown);
  if (dataset.do === "brief") copyBrief(shown);
}

function showMarks(form) {
  const first = form.querySelector(".check");
  first?.scrollIntoView({ block: "center" });
  form.querySelector('[data-do="check"]').textContent = first ? "Check again" : "Nothing is marked";
}

// Only a secure page may write to the clipboard. Elsewhere the brief is left selected.
function copyBrief(form) {
  form.querySelector(".model").open = true;
  form.elements.brief.select();
  navigator.clipboard?.writeText(form.elements.brief.value).catch(() => {});
}

onTap("writes", ({ dataset }) => whileBusy(() => openDesk(dataset.writes)));
onTap("do", (button) => whileBusy(() => tapDesk(button)));
pad.addEventListener("input", ({ target }) => target.form?.dataset.desk && keepDesk(target.form));

pad.addEventListener("change", async ({ target }) => {
  if (!target.dataset.portrait || !target.files.length) return;
  const { data } = await encoded(target.files[0]);
  const answer = await request("ui/portrait", { who: target.dataset.portrait, data }, UPLOAD_MS);
  if (answer?.ok) pad.querySelector(".done").textContent = "The portrait will be in each replay from now on.";
  else complain(errorIn(answer, "Choose it again."));
});
