// Serves a folder on this machine as any static host would, and starts Chromium to look at it.
const { once } = require("node:events");
const { createReadStream, statSync } = require("node:fs");
const { createServer } = require("node:http");
const { extname, join } = require("node:path");
const { chromium } = require(require.resolve("playwright-core", { paths: [join(__dirname, "../bindings/js")] }));

const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
const args = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  // WebGL with no graphics card.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
];

/**
 * @param {string} folder
 * @param {string} executablePath
 * @param {(browser: import("playwright-core").Browser, url: string) => Promise<void>} visit
 */
exports.withSite = async (folder, executablePath, visit) => {
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url, "http://localhost").pathname);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" });
    createReadStream(path).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath, args });
  try {
    await visit(browser, `http://127.0.0.1:${server.address().port}/`);
  } finally {
    await browser.close();
    server.close();
  }
};
