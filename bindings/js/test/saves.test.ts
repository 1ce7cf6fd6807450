// Worlds that are saved, or made from shot files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Shot, ShotError, World } from "orbital-camera";
import { samples } from "../playground/server.js";
import { near, refuses } from "./support.js";

function game(): World {
  const world = new World({ fixedStep: 1 / 50 });
  const [hero, foe] = [world.addNode({ name: "hero" }), world.addNode({ name: "föe \"1\"" })];
  foe.move({ position: [3, 1, -8] });
  for (const [name, distance] of Object.entries({ explore: 4, aim: 2 })) {
    const node = world.addNode({ name });
    node.add("camera", { target: hero });
    node.add("third-person", { distance, lock: name === "aim" ? foe : null });
    node.add("shake", { amplitude: 0.05 });
  }
  world.order(world.find("explore"));
  return world;
}

function play(world: World, from: number, to: number, how: "step" | "advance") {
  return Array.from({ length: to - from }, (_, i) => {
    const frame = from + i;
    world.find("hero")!.move({ position: [Math.sin(frame / 9), 0, -frame / 20] });
    world.turn(0.02, 0.003);
    if (frame === 20) {
      world.order(world.find("aim"), { time: 1 });
      world.timeScale = 0.7;
    }
    world[how](1 / 60);
    const { view, live, progress } = world.frame();
    return { view, progress, live: live?.name };
  });
}

test("a world that is saved in a blend resumes bit for bit, again and again", () => {
  for (const how of ["step", "advance"] as const) {
    const world = game();
    play(world, 0, 30, how);
    assert.ok(world.frame().blending);
    let copy = World.fromShot(world.save());
    assert.deepEqual(copy.frame().view, world.frame().view);
    assert.deepEqual(play(copy, 30, 50, how), play(world, 30, 50, how));
    copy = World.fromShot(new TextEncoder().encode(copy.save()));
    assert.deepEqual(play(copy, 50, 140, how), play(world, 50, 140, how));
  }
});

test("a world made from each sample plays as the shot does, before and after a save", () => {
  for (const [name, text] of Object.entries(samples())) {
    const shot = new Shot(text);
    let world = World.fromShot(text);
    assert.deepEqual(world.nodes.map((node) => node.name), shot.nodes);
    for (let frame = 0; frame < 40; ++frame) {
      world = frame === 15 ? World.fromShot(world.save()) : world;
      [shot, world].forEach((one) => one.step(shot.duration / 40));
      assert.deepEqual(world.frame().view, shot.frame().view, name);
      assert.equal(world.frame().live?.name, shot.frame().live);
    }
  }
});

test("a loaded world's nodes and components can be changed, and a refusal keeps their ties", () => {
  const world = World.fromShot(game().save());
  const [aim, hero] = [world.find("aim")!, world.find("hero")!];
  const [lens, rig] = [aim.find("camera")!, aim.find("third-person")!];
  assert.equal(rig.settings.distance, 2);
  refuses(() => aim.add("shake"), "duplicate");
  const before = world.save();
  refuses(() => rig.set({ lock: hero, distance: -1 }), "out-of-range");
  refuses(() => lens.set({ target: [1, 2, 3], focus: hero, fov: 9 }), "out-of-range");
  assert.equal(world.save(), before);

  aim.find("shake")!.destroy();
  rig.set({ lock: null, distance: 7 });
  lens.set({ target: world.addNode({ position: [9, 0, 0] }) });
  world.order(aim);
  world.step(0);
  near(world.frame().view.position, [9, 0, 7]);
  assert.equal(world.find("nobody"), null);
  world.dispose();
  refuses(() => world.save(), "stale-handle");
});

test("nodes with no name or the same name are all saved, and so is a world with no camera", () => {
  const world = new World();
  const names = ["crate", "crate", "", "any"];
  names.forEach((name, x) => world.addNode({ name, position: [x, 0, 0] }));
  assert.deepEqual(world.nodes.map((node) => node.name), names);
  const copy = World.fromShot(world.save());
  copy.step(0);
  assert.deepEqual(
    copy.nodes.map(({ name, pose }) => [name, pose.position[0]]),
    [["crate", 0], ["1: crate", 1], ["node 3", 2], ["2: any", 3]],
  );
  refuses(() => world.advance(0.1, () => world.save()), "busy");
});

test("a file's faults are thrown with their places", () => {
  const misspelt = samples()["face-off"].replace('"pitch"', '"pich"');
  assert.throws(
    () => World.fromShot(misspelt, { name: "a.json" }),
    (error) => error instanceof ShotError && /^a\.json: .*"pich"/.test(error.message),
  );
});
