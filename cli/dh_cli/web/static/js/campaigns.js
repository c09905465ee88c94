// The list of campaigns. Each has its own token, so opening another loads the page afresh.
import { download, encoded, UPLOAD_MS } from "./files.js";
import { complain } from "./messages.js";
import { pad, whileBusy } from "./page.js";
import { refresh } from "./screen.js";
import { errorIn, jsonOf, request, requestFile, token } from "./server.js";
import { onSubmit, onTap } from "./taps.js";

const change = (body) =>
  whileBusy(async () => {
    const answer = await request("ui/campaigns", body, UPLOAD_MS);
    if (!answer?.ok) return complain(errorIn(answer, "Try again."));
    pad.close();
    if (jsonOf(answer).token === token) return refresh();
    location.replace(`#${jsonOf(answer).token}`);
    // It stays busy until the page has gone.
    await new Promise(() => {});
  });

export const openLogFile = async (file) => change({ do: "take in", data: (await encoded(file)).data });

onSubmit("campaigns", (form) => change({ do: "start", about: form.elements.story.value }));
onTap("campaigns", ({ dataset }) => {
  const warning = `Delete ${dataset.about} from this browser? Unless you have saved a copy, it is gone for good.`;
  if (dataset.campaigns !== "remove" || confirm(warning)) change({ do: dataset.campaigns, about: dataset.about });
});
onTap("downloads", async ({ dataset }) => {
  const log = await requestFile(`ui/log?file=${encodeURIComponent(dataset.downloads)}`);
  if (log) download(log, dataset.downloads.split("/").at(-1));
  else complain({ message: "That could not be saved.", hint: "Try again." });
});
addEventListener("change", ({ target }) => {
  if ("takesIn" in target.dataset && target.files.length) openLogFile(target.files[0]);
});
