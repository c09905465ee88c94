// A new version is fetched in the background, and waits until every tab has closed or the GM asks for it.
import { when } from "../static/js/page.js";
import { onTap } from "../static/js/taps.js";
import { ROOT } from "./database.js";

const workers = navigator.serviceWorker;
const registration = await workers?.register(new URL("service_worker.js", ROOT)).catch(() => null);

when("redrawn", (box) => {
  for (const notice of box.querySelectorAll("[data-update]"))
    notice.hidden = !(registration?.active && registration.waiting);
});
onTap("updates", () => registration.waiting?.postMessage("take over"));

// Taps that are on their way are kept across the reload.
let hasAVersion = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => {
  if (hasAVersion) location.reload();
  hasAVersion = true;
});
