// The microphone. Held, it dictates one line. Left open, it sends each stretch of speech, and only facts are kept.
import { encoded } from "./files.js";
import { complain, showReceipt } from "./messages.js";
import { newKey, send } from "./outbox.js";
import { byId, pad, when } from "./page.js";
import { refresh, shown } from "./screen.js";
import { errorIn, request } from "./server.js";

const SAMPLE_RATE = 16000;
const BLOCK = 1024;
const blocksIn = (seconds) => Math.round((seconds * SAMPLE_RATE) / BLOCK);
const [LEAD_IN, PAUSE, LONGEST] = [0.4, 0.7, 25].map(blocksIn);
const HEAR_MS = 10 * 60 * 1000;

// `open` names the transcript of a microphone that is left open.
export const microphone = {
  stop: null,
  blocks: [],
  isHeld: false,
  open: null,
  quietFor: 0,
  hasSpeech: false,
  noise: 0.01,
};
let hearing = Promise.resolve();

function showMicrophone() {
  const words = microphone.open ? "● The microphone is on" : "● Listening";
  Object.assign(byId("on-air"), { hidden: !microphone.stop, textContent: words });
  byId("open-microphone").setAttribute("aria-pressed", Boolean(microphone.open));
}

async function startMicrophone() {
  if (microphone.stop) return;
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
  } catch {
    Object.assign(microphone, { isHeld: false, open: null });
    return complain({
      message: "The microphone could not be opened.",
      hint: "Allow it for this page, in the browser.",
    });
  }
  // Firefox cannot join a microphone to a context of another rate, so blocks are brought to ours afterwards.
  const context = new AudioContext();
  const size = 2 ** Math.round(Math.log2((BLOCK * context.sampleRate) / SAMPLE_RATE));
  const reader = context.createScriptProcessor(size, 1, 1);
  reader.onaudioprocess = ({ inputBuffer }) => takeBlock(inputBuffer.getChannelData(0).slice());
  context.createMediaStreamSource(stream).connect(reader).connect(context.destination);
  microphone.stop?.();
  microphone.rate = context.sampleRate;
  microphone.stop = () => {
    context.close();
    for (const track of stream.getTracks()) track.stop();
  };
  showMicrophone();
  // It may have been let go while the browser was asking. Otherwise, have the model loaded by the time it is wanted.
  if (!microphone.isHeld && !microphone.open) stopMicrophone();
  else hearing = hearing.then(() => ask({ sound: "" }));
}

function stopMicrophone() {
  microphone.stop?.();
  Object.assign(microphone, { stop: null, blocks: [], open: null, hasSpeech: false });
  showMicrophone();
}

function takeBlock(block) {
  microphone.blocks.push(block);
  const loudness = Math.sqrt(block.reduce((sum, sample) => sum + sample * sample, 0) / block.length);
  const isSpeech = loudness > Math.max(2.5 * microphone.noise, 0.008);
  microphone.noise += (loudness - microphone.noise) * (loudness < microphone.noise ? 0.3 : 0.004);
  microphone.quietFor = isSpeech ? 0 : microphone.quietFor + 1;
  microphone.hasSpeech ||= isSpeech;
  const hasEnded = !microphone.isHeld && microphone.hasSpeech && microphone.quietFor >= PAUSE;
  if (hasEnded || microphone.blocks.length >= LONGEST) sendSpeech(microphone.isHeld ? null : microphone.open);
  else if (!microphone.isHeld && !microphone.hasSpeech) microphone.blocks = microphone.blocks.slice(-LEAD_IN);
}

async function atOurRate(blocks, rate) {
  const length = blocks.length * blocks[0].length;
  const context = new OfflineAudioContext(1, Math.ceil((length * SAMPLE_RATE) / rate), SAMPLE_RATE);
  const buffer = context.createBuffer(1, length, rate);
  for (const [at, block] of blocks.entries()) buffer.copyToChannel(block, 0, at * block.length);
  const player = Object.assign(context.createBufferSource(), { buffer });
  player.connect(context.destination);
  player.start();
  const samples = (await context.startRendering()).getChannelData(0);
  return Int16Array.from(samples, (sample) => 32767 * Math.max(-1, Math.min(1, sample)));
}

async function ask(body) {
  const answer = await request("ui/hear", body, HEAR_MS);
  if (answer?.ok) return JSON.parse(answer.text);
  complain(errorIn(answer, "That was not heard, so say it again."));
  if (answer) stopMicrophone();
  return null;
}

function sendSpeech(open) {
  const { blocks, rate } = microphone;
  Object.assign(microphone, { blocks: [], hasSpeech: false });
  if (!blocks.length) return;
  hearing = hearing.then(async () => {
    const { data } = await encoded(new Blob([await atOurRate(blocks, rate)]));
    const heard = await ask({ sound: data, open });
    if (heard?.html) {
      await refresh();
      showReceipt(heard.html);
    } else if (heard?.words) send({ line: heard.words }, heard.words);
    else if (heard && !open) complain({ message: "No words were heard.", hint: "Hold it down while you speak." });
  });
}

function hold() {
  if (microphone.isHeld) return;
  if (microphone.open && microphone.hasSpeech) sendSpeech(microphone.open);
  microphone.isHeld = true;
  startMicrophone();
}

function letGo() {
  if (!microphone.isHeld) return;
  microphone.isHeld = false;
  sendSpeech(null);
  if (!microphone.open) stopMicrophone();
}

byId("speak").addEventListener("pointerdown", hold);
for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, letGo);
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select") || event.ctrlKey || event.metaKey;
  if (event.code === "KeyV" && !isTyping && !pad.open && !byId("speak").hidden) hold();
});
addEventListener("keyup", (event) => event.code === "KeyV" && letGo());
byId("open-microphone").addEventListener("click", () => {
  if (microphone.open && microphone.hasSpeech) sendSpeech(microphone.open);
  if (microphone.open) return stopMicrophone();
  microphone.open = newKey();
  startMicrophone();
});
when("drawn", () => {
  for (const id of ["speak", "open-microphone"]) byId(id).hidden = !("hears" in shown()) || !navigator.mediaDevices;
});
