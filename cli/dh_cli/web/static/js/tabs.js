// The tabs of a player's sheet. All but the notes are already on the page, so they open with no connection.
import { screen, when, whileBusy } from "./page.js";
import { asking, refresh } from "./screen.js";
import { forThisTab } from "./storage.js";
import { onTap } from "./taps.js";

const chosen = () => forThisTab.getItem("tab") ?? "play";

function show() {
  for (const tab of screen.querySelectorAll("[data-tab]")) {
    const isChosen = tab.dataset.tab === chosen();
    tab.setAttribute("aria-selected", isChosen);
    screen.querySelector(`#${tab.getAttribute("aria-controls")}`).hidden = !isChosen;
  }
  if (chosen() === "notes") asking.set("tab", "notes");
  else asking.delete("tab");
}

onTap("tab", (tab) => {
  forThisTab.setItem("tab", tab.dataset.tab);
  show();
  scrollTo(0, 0);
  whileBusy(refresh);
});
when("redrawn", show);
show();
