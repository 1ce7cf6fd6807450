// Drives the playground as a visitor would.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { packageFolder, samples } from "../../playground/server.js";
import { newPage, url } from "./chromium.js";

export const desktop = { viewport: { width: 1360, height: 800 } };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const phoneOnItsSide = { ...phone, viewport: { width: 844, height: 390 } };
export const faceOff = samples()["face-off"];

export class Playground {
  constructor(readonly page: Page) {}

  /** Asking for reduced motion makes it open paused. `prepare` runs in the page, before it starts. */
  static async open(
    context: TestContext,
    options: BrowserContextOptions = desktop,
    prepare = () => {},
  ) {
    const page = await newPage(context, { reducedMotion: "reduce", ...options });
    await page.addInitScript(prepare);
    await page.goto(url);
    return new Playground(page).settled();
  }

  /** For tests that look at no picture, since drawing without a graphics card is slow. */
  static openWithoutWebGl(context: TestContext) {
    return Playground.open(context, desktop, () => {
      const { getContext } = HTMLCanvasElement.prototype;
      Object.assign(HTMLCanvasElement.prototype, {
        getContext(this: HTMLCanvasElement, kind: string) {
          return kind === "2d" ? getContext.call(this, kind) : null;
        },
      });
    });
  }

  /** Waits until the pictures are of the text as it stands. */
  async settled(): Promise<this> {
    await this.page.locator("#progress[data-busy=false]").waitFor({ state: "attached" });
    // A canvas that has changed its size is drawn again a frame later.
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
    return this;
  }

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  box = (name: string) => this.page.getByRole("spinbutton", { name, exact: true });
  list = (name: string) => this.page.getByRole("combobox", { name, exact: true });
  mark = (name: string) => this.page.getByRole("slider", { name, exact: true });
  says = (hasText: string | RegExp) =>
    this.page.locator("#notices, #problems", { hasText }).waitFor();

  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      await this.button(name).click();
    }
  }

  async enter(name: string, value: string): Promise<void> {
    await this.box(name).fill(value);
    await this.page.keyboard.press("Enter");
  }

  async choose(label: string): Promise<void> {
    await this.list("Shot").selectOption({ label });
    await this.settled();
  }

  async showTab(name: "Text" | "Controls"): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Replaces the whole text, and leaves the Text tab open. */
  async paste(text: string): Promise<void> {
    await this.showTab("Text");
    const editor = this.page.getByRole("textbox", { name: "Shot file" });
    await editor.press("Control+a");
    await editor.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.settled();
  }

  async drop(name: string, bytes: Buffer): Promise<void> {
    await this.page.evaluate(
      ([fileName, base64]) => {
        const dataTransfer = new DataTransfer();
        const content = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        dataTransfer.items.add(new File([content], fileName));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, bytes.toString("base64")],
    );
  }

  async downloaded(act: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The text that saving would give. It is caught on its way, since Chromium limits quick downloads. */
  text(): Promise<string> {
    return this.page.evaluate(() => {
      const { createObjectURL } = URL;
      const { click } = HTMLElement.prototype;
      let saved = new Blob();
      URL.createObjectURL = (blob) => ((saved = blob as Blob), "");
      HTMLElement.prototype.click = () => {};
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "s", ctrlKey: true, bubbles: true }),
      );
      URL.createObjectURL = createObjectURL;
      HTMLElement.prototype.click = click;
      return saved.text();
    });
  }

  async scrub(share: number): Promise<void> {
    await this.settled();
    const last = Number(await this.page.getAttribute("#time", "max"));
    await this.page.fill("#time", String(Math.round(last * share)));
    await this.settled();
  }

  async picture(id = "#picture"): Promise<string> {
    await this.settled();
    return this.page.locator(id).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  /** The box around a colour in a picture, from -1 to 1 each way. Null if there is none of it. */
  async extentOf(colour: "robot" | "green" | "yellow" | "blue" | "floor", id = "#picture") {
    await this.settled();
    return this.page.locator(id).evaluate((canvas: HTMLCanvasElement, wanted) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, width, height);
      const [xs, ys] = [new Set<number>(), new Set<number>()];
      for (let i = 0; i < width * height; ++i) {
        const [r, g, b] = data.subarray(4 * i, 4 * i + 3);
        const is = {
          robot: r > 140 && g > 140 && b > 140,
          green: g > 50 && g > 2 * r && g > 2 * b,
          yellow: r > 100 && g > 0.75 * r && b < 0.7 * r,
          blue: b > 150 && b > 1.4 * r,
          floor: r === 47 && g === 59 && b === 87,
        };
        if (is[wanted]) {
          xs.add((2 * ((i % width) + 0.5)) / width - 1);
          ys.add(1 - (2 * (Math.floor(i / width) + 0.5)) / height);
        }
      }
      const [left, right, bottom, top] = [xs, ys].flatMap((all) => [
        Math.min(...all),
        Math.max(...all),
      ]);
      return xs.size ? { left, right, bottom, top } : null;
    }, colour);
  }

  async screenshot(name: string): Promise<void> {
    await this.settled();
    await this.page.screenshot({ path: join(packageFolder, `build/screenshots/${name}.png`) });
  }
}
