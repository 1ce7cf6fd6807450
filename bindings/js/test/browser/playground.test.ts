// The playground's tests run in one process, so that they share one browser.
import "./playground-editing.js";
import "./playground-keeping.js";
import "./playground-making.js";
import "./playground-models.js";
import "./playground-pictures.js";
