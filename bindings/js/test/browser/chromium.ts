// Chromium, which CHROMIUM names, and a server of our own for it. tools/checks/browser.sh runs these.
import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import { chromium, type BrowserContextOptions, type Page } from "playwright-core";
import { serve } from "../../playground/server.js";

const { server, url } = await serve(0);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? assert.fail("CHROMIUM is not set"),
  args: [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // WebGL with no graphics card.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
  ],
});
after(async () => {
  await browser.close();
  server.close();
});

export { url };

/** A page whose test fails if it logs an error or asks any other server for anything. */
export async function newPage(test: TestContext, options: BrowserContextOptions): Promise<Page> {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  page.setDefaultTimeout(120_000); // for a loaded machine
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** How many animation frames the page asks for in the next half second. */
export function framesRequested(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const original = window.requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (callback) => (++count, original(callback));
    await new Promise((done) => setTimeout(done, 500));
    window.requestAnimationFrame = original;
    return count;
  });
}
