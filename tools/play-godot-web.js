// usage: node tools/play-godot-web.js FOLDER CHROMIUM
// Serves an exported demo, and waits in Chromium for its script to finish. Leaves page.png there.
const { createReadStream, existsSync } = require("node:fs");
const { createServer } = require("node:http");
const { extname, join } = require("node:path");
const { chromium } = require(require.resolve("playwright-core", { paths: ["bindings/js"] }));

const [folder, executablePath] = process.argv.slice(2);
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = createServer((request, response) => {
  const path = join(folder, new URL(request.url, "http://localhost").pathname);
  if (!existsSync(path)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" });
  createReadStream(path).pipe(response);
});

server.listen(0, "127.0.0.1", async () => {
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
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
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await finished;
  console.log(lines.join("\n"));
  await browser.close();
  server.close();
});
