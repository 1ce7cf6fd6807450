// usage: node tools/play-godot-web.js FOLDER CHROMIUM
// Serves an exported demo, and waits in Chromium for its script to finish. Leaves page.png there.
const { join } = require("node:path");
const { withSite } = require("./site.js");

const [folder, executablePath] = process.argv.slice(2);

void withSite(folder, executablePath, async (browser, url) => {
  const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
  const lines = [];
  const finished = new Promise((resolve) => {
    page.on("pageerror", (error) => resolve(lines.push(`ERROR: ${error.stack}`)));
    page.on("console", (message) => {
      lines.push(message.text());
      if (message.text().startsWith("Played the third")) void page.screenshot({ path: join(folder, "page.png") });
      if (message.text().startsWith("Played both")) resolve();
    });
    setTimeout(resolve, 600_000).unref();
  });
  await page.goto(`${url}index.html`);
  await finished;
  console.log(lines.join("\n"));
});
