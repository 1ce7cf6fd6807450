// The playground. The text is the one source: controls edit it, and the pictures follow from it.
import { createRoot } from "react-dom/client";
import { isPlaying } from "./store/clock.js";
import { startFilming } from "./store/filming.js";
import { forgetUnusedModels } from "./store/models.js";
import { selection } from "./store/selection.js";
import { openId, openWork, startWorks } from "./store/works.js";
import { App } from "./ui/app.js";
import { listenForShortcuts } from "./ui/shortcuts.js";

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

// A sample is for watching first, and a shot of one's own is for working on.
openId.watch(() => {
  isPlaying.value = openWork().sample !== undefined && !prefersStillness.matches;
  selection.value = "node:";
});
startFilming();
startWorks(await (await fetch("samples.json")).json());
listenForShortcuts();
// Where storage is refused, there is nothing to forget.
forgetUnusedModels().catch(() => {});
createRoot(document.getElementById("app")!).render(<App />);
