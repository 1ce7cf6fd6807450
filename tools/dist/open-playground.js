// usage: node tools/dist/open-playground.js FOLDER PAGE CHROMIUM PICTURE
// Fails unless the playground films its first shot, with no error and no file from elsewhere.
const assert = require("node:assert/strict");
const { withSite } = require("../site.js");

const [folder, address, executablePath, picture] = process.argv.slice(2);

void withSite(folder, executablePath, async (browser, url) => {
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(180_000); // for a loaded machine
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
  page.on("response", (response) => response.ok() || faults.push(response.url()));
  try {
    await page.goto(url + address);
    await page.locator("#progress[data-busy=false]").waitFor({ state: "attached" });
    await page.locator("canvas").first().waitFor();
    await page.screenshot({ path: picture });
  } finally {
    assert.deepEqual(faults, []);
  }
});
