// The live screens. The server renders every screen and pad, and these modules keep them up to date and send taps.
import "./receipts.js";
import "./bar.js";
import "./campaigns.js";
import "./forms.js";
import "./importing.js";
import "./keys.js";
import "./line_buttons.js";
import "./listening.js";
import "./microphone.js";
import "./outbox_view.js";
import "./recap_desk.js";
import "./tabs.js";
import { takeUpStoredTaps } from "./outbox.js";
import { follow, isOverlay } from "./screen.js";

if (!isOverlay) takeUpStoredTaps();
follow();
