// The example page, played.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import type { Mesh, MeshLambertMaterial } from "three";
import { packageFolder } from "../../playground/server.js";
import { near } from "../support.js";
import { newPage, url } from "./chromium.js";

declare const game: typeof import("../../examples/third-person.js") &
  typeof import("../../examples/third-person-level.js");
declare const THREE: typeof import("three");

async function open(context: TestContext, options: BrowserContextOptions): Promise<Page> {
  const page = await newPage(context, options);
  await page.goto(`${url}examples/third-person.html`);
  await page.evaluate(`(async () => {
    window.THREE = await import("three");
    window.game = { ...(await import("./third-person.js")), ...(await import("./third-person-level.js")) };
  })()`);
  await page.waitForFunction(() => game.camera.position.z > 5);
  return page;
}

const capture = (page: Page, name: string) =>
  page.screenshot({ path: `${packageFolder}/build/screenshots/third-person-${name}.png` });

test("keys walk the hero, a drag turns the camera, and at a wall he fades", async (context) => {
  const page = await open(context, { viewport: { width: 640, height: 400 } });
  await capture(page, "yard");
  await page.keyboard.down("w");
  await page.waitForFunction(() => game.hero.position.z < -7.5);
  await page.keyboard.up("w");
  await capture(page, "hall");
  await page.keyboard.down("w");
  await page.waitForFunction(() => game.hero.position.z < -19.2);
  await page.keyboard.up("w");

  // Half a turn puts the back wall, whose face is at -19.7, behind him.
  await page.mouse.move(630, 200);
  await page.mouse.down();
  await page.mouse.move(2, 260, { steps: 4 });
  await page.mouse.up();
  await page.waitForFunction(() => game.camera.position.z < -19.4);
  await capture(page, "wall");
  const { z, opacity } = await page.evaluate(() => ({
    z: game.camera.position.z,
    opacity: ((game.hero.children[0] as Mesh).material as MeshLambertMaterial).opacity,
  }));
  assert.ok(z > -19.56, `the camera is at ${z}`);
  assert.ok(opacity > 0.3 && opacity < 0.7, `his opacity is ${opacity}`);
});

test("one finger walks while another looks", async (context) => {
  const viewport = { width: 360, height: 640 };
  const page = await open(context, { viewport, hasTouch: true, isMobile: true });
  const session = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", [90, 520]);
  await touch("touchMove", [90, 440]);
  await page.waitForFunction(() => game.hero.position.z < -5);
  await capture(page, "touch");
  near([await page.evaluate(() => game.hero.position.x)], [0], 0.01);
  await touch("touchStart", [90, 440], [320, 300]);
  await touch("touchMove", [90, 440], [200, 300]);
  await page.waitForFunction(() => game.hero.position.x < -0.3);
  await touch("touchEnd");
  await page.waitForSelector("#stick", { state: "hidden" });
  const moved = await page.evaluate(() => {
    const before = game.hero.position.clone();
    game.update(0.1);
    return before.distanceTo(game.hero.position);
  });
  near([moved], [0], 1e-3);
});

test("in random play, no wall cuts the near plane, and the hero is never lost", async (context) => {
  const page = await open(context, { viewport: { width: 840, height: 360 } });
  const counts = await page.evaluate(() => {
    const { camera, hero, barriers, world } = game;
    game.renderer.setAnimationLoop(null);
    let seed = 7;
    const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const counts = { frames: 0, close: 0, cut: 0, hidden: 0, inHero: 0 };
    const point = (x: number, y: number) => new THREE.Vector3(x, y, -1).unproject(camera);
    const rays = new THREE.Raycaster();
    // The pillars are round, so their boxes would be too strict.
    const isPillar = ({ min, max }: (typeof barriers)[0]) => Math.max(max.x - min.x, max.z - min.z) < 0.7;
    const walls = barriers.filter((barrier) => !isPillar(barrier));
    for (const [fps, z] of [[60, 5], [60, -5], [15, -8], [60, -13], [30, -18], [144, -18]]) {
      hero.position.set(0, 0, z);
      world.reset();
      for (let second = 0; second < 90; ++second) {
        for (const key of "WASD") {
          dispatchEvent(new KeyboardEvent(random() < 0.4 ? "keydown" : "keyup", { code: `Key${key}` }));
        }
        const [yaw, pitch] = [random() < 0.3 ? 0 : 12 * (random() - 0.5), 3 * (random() - 0.5)];
        for (let frame = 0; frame < fps; ++frame, ++counts.frames) {
          world.turn(yaw / fps, pitch / fps);
          game.update(1 / fps);
          camera.updateMatrixWorld();
          const [a, b, c, d] = [point(-1, -1), point(1, -1), point(1, 1), point(-1, 1)];
          const halves = [new THREE.Triangle(a, b, c), new THREE.Triangle(a, c, d)];
          counts.cut += +walls.some((wall) => halves.some((half) => wall.intersectsTriangle(half)));
          const sight = hero.position.clone().setY(1.7).sub(camera.position);
          rays.far = sight.length();
          counts.close += +(rays.far < 1);
          rays.set(camera.position, sight.normalize());
          counts.hidden += +(rays.intersectObject(game.level).length > 0);
          const spine = hero.position.clone().setY(THREE.MathUtils.clamp(camera.position.y, 0.3, 1.2));
          counts.inHero += +(spine.distanceTo(camera.position) < 0.3);
        }
      }
    }
    return counts;
  });
  context.diagnostic(JSON.stringify(counts));
  assert.ok(counts.close > 1000, "the walk should press the camera against walls");
  assert.deepEqual([counts.cut, counts.hidden, counts.inHero], [0, 0, 0]);
});
