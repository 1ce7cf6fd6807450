// Random edits of randomly commented shots. Each edit is made twice: to the text, and to a tree in
// which every value holds its own comments. The text must then read as that tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { MathUtils } from "three";
import { history, transactionOf } from "../playground/editor/history.js";
import { samples } from "../playground/server.js";
import { firstKey, moveInTime, removeInTime, setSmooth } from "../playground/text/keys.js";
import { outline } from "../playground/text/outline.js";
import { apply, Slot, type Edit } from "../playground/text/slot.js";
import { setField, setPart } from "../playground/text/values.js";

const random = () => MathUtils.seededRandom();
const below = (count: number) => Math.floor(random() * count);

interface Tree {
  /** A plain value's token, or an opening bracket. */
  token: string;
  key: string;
  items: Tree[];
  comments: string[];
}

const isPlain = ({ token }: Tree) => !"[{".includes(token);
const member = (tree: Tree, key: string) => tree.items.find((item) => item.key === key);
const allComments = (tree: Tree): string[] => [
  ...tree.comments,
  ...tree.items.flatMap(allComments),
];

function treeOf(value: unknown, key = ""): Tree {
  if (typeof value !== "object" || value === null) {
    return { token: JSON.stringify(value), key, items: [], comments: [] };
  }
  const isList = Array.isArray(value);
  const items = Object.entries(value).map(([name, item]) => treeOf(item, isList ? "" : name));
  return { token: isList ? "[" : "{", key, items, comments: [] };
}

/** Types the tree out in a random style, and gives each value the comments that it types for it. */
function typedOut(root: Tree): string {
  let count = 0;
  const often = 0.05 + 0.3 * random();
  const note = (owner: Tree, styles: string[]) => {
    const style = styles[below(styles.length)];
    const comment = style.replace("@", `${++count}`);
    return random() < often && owner.comments.push(comment) ? comment : "";
  };
  const blocks = ["/* @ */", '/* @, "]} // */', "/* @\n # */"];
  const any = [...blocks, "// @", '# @ é😀 "a": [1, /*'];
  const around = (before: string, comment: string, after = "") =>
    comment && before + comment + after;

  const type = (tree: Tree, indent: string): string => {
    if (isPlain(tree)) {
      return tree.token;
    }
    const [breaks, trails] = [[0, 0.5, 1][below(3)], random() < 0.2];
    const line = `\n${indent}  `;
    let startsLine = random() < breaks;
    let text = tree.token + (startsLine ? around(" ", note(tree, any)) : "");
    tree.items.forEach((item, i) => {
      const isLast = i === tree.items.length - 1;
      text += startsLine
        ? around(line, note(tree, any), "\n") + around(line, note(item, any)) + line
        : " ".repeat(below(2));
      text += around("", note(item, blocks), " ");
      text += item.key && `"${item.key}":${around(" ", note(item, blocks))} `;
      text += type(item, `${indent}  `) + around(" ", note(item, blocks));
      startsLine = random() < breaks;
      text += (isLast && !trails ? "" : ",") + (startsLine ? around(" ", note(item, any)) : "");
    });
    const end = startsLine ? `${around(line, note(tree, any))}\n${indent}` : "";
    return text + end + (tree.token === "[" ? "]" : "}");
  };
  return type(root, "");
}

/** Reads a text as a person would, with no help from the playground. */
function read(text: string): Tree {
  const pattern =
    /"(?:[^"\\]|\\.)*"|\/\*[^]*?\*\/|(?:\/\/|#).*|\n(?: *\n)+|[\n{}[\],:]|[^\s{}[\],:/#]+/g;
  const tokens = text.match(pattern)!;
  const open = [treeOf([])];
  let waiting: string[] = [];
  /** What a comment is about if nothing follows it on its line. */
  let beside: Tree | undefined;
  let key = "";
  const give = (owner: Tree) => owner.comments.push(...waiting.splice(0));
  tokens.forEach((token, i) => {
    const parent = open.at(-1)!;
    if (/^[/#]/.test(token)) {
      waiting.push(token);
    } else if (token[0] === "\n") {
      const owner = beside ?? (token.length > 1 ? parent : undefined);
      owner && give(owner);
      beside = undefined;
    } else if (token === ",") {
      give((beside = parent.items.at(-1)!));
    } else if (token === "]" || token === "}") {
      give(beside ?? parent);
      beside = open.pop();
    } else if (tokens[i + 1] === ":") {
      [key, beside] = [JSON.parse(token), undefined];
    } else if (token !== ":") {
      beside = { token, key, items: [], comments: waiting };
      [key, waiting] = ["", []];
      parent.items.push(beside);
      isPlain(beside) || open.push(beside);
    }
  });
  return open[0].items[0];
}

/** For comparing. The order of one value's comments does not matter. */
function lines({ token, key, items, comments }: Tree, path = ""): string[] {
  const own = `${path}${key} ${token} ${JSON.stringify([...comments].sort())}`;
  return [own, ...items.flatMap((item, i) => lines(item, `${path}${key}/${i}`))];
}

interface Place {
  tree: Tree;
  slot: Slot;
  parent?: Tree;
}

function placesIn(tree: Tree, slot: Slot, parent?: Tree): Place[] {
  const inner = tree.items.flatMap((item, i) => placesIn(item, slot.at(item.key || i), tree));
  return [{ tree, slot, parent }, ...inner];
}

const isNumber = ({ token }: Tree) => Number.isFinite(Number(token));
const isVector = (tree: Tree) =>
  tree.token === "[" && tree.items.length > 1 && tree.items.every(isNumber);
const isKey = ({ parent, tree }: Place) =>
  parent?.key === "keys" &&
  tree.token === "[" &&
  parent.items.every((key) => key.items[1] && isNumber(key.items[0]));

/** What it may take out of the text: the blanks that it must, the one number, or its own items. */
type Change = { edits: Edit[]; cuts?: RegExp };
const [blanks, oneNumber] = [/^\s*$/, /^[-\d.e]*$/];

/** Each gives null where it does not apply. */
const actions: Record<string, (place: Place) => Change | null> = {
  "set a number"({ tree, slot }) {
    return isNumber(tree)
      ? { edits: slot.set((tree.token = `${below(99) / 4}`)), cuts: oneNumber }
      : null;
  },
  "set one part of a vector"({ tree, slot }) {
    if (!isVector(tree)) {
      return null;
    }
    const [numbers, index] = [
      tree.items.map(({ token }) => Number(token)),
      below(tree.items.length),
    ];
    tree.items[index].token = "7.5";
    return { edits: setPart(slot, numbers, index, 7.5), cuts: oneNumber };
  },
  "set a whole vector"({ tree, slot }) {
    const parts = isVector(tree) && tree.items.map((item) => (item.token = `${below(9)}`));
    return parts ? { edits: slot.set(`[${parts}]`), cuts: oneNumber } : null;
  },
  "put a name in the place of a value"({ tree, slot, parent }) {
    if (!parent || lines(tree).length > 9) {
      return null;
    }
    Object.assign(tree, { token: '"hero"', comments: allComments(tree), items: [] });
    return { edits: slot.set('"hero"') };
  },
  "swap a field for its rival"({ tree, slot, parent }) {
    if (tree.key !== "fov" || !isPlain(tree) || member(parent!, "focal_length")) {
      return null;
    }
    Object.assign(tree, { key: "focal_length", token: "35" });
    return { edits: setField(slot.parent!.at("focal_length"), "35") };
  },
  "add a field"({ tree, slot }) {
    const name = `field${below(1e9)}`;
    return tree.token === "{" && tree.items.push(treeOf([1, 2], name))
      ? { edits: slot.at(name).set("[1, 2]"), cuts: blanks }
      : null;
  },
  "add an item"({ tree, slot }) {
    if (tree.token !== "[") {
      return null;
    }
    const [index, value] = [below(tree.items.length + 1), [3, { a: [1] }][below(2)]];
    tree.items.splice(index, 0, treeOf(value));
    return { edits: slot.insert(JSON.stringify(value, null, below(2) * 2), index), cuts: blanks };
  },
  "remove some items or fields"({ tree, slot, parent }) {
    if (isPlain(tree) || !parent) {
      return null;
    }
    const goes = tree.items.map(() => below(2) === 0);
    tree.items = tree.items.filter((_, i) => !goes[i]);
    return { edits: slot.without(slot.value!.items.filter((_, i) => goes[i])) };
  },
  "key a field"({ tree, slot }) {
    if (!tree.key || !(isNumber(tree) || isVector(tree))) {
      return null;
    }
    // The comments that are inside a vector's brackets stay there.
    const isInside = (comment: string) => slot.source!.includes(comment);
    const keyed = treeOf({ keys: [[2]] }, tree.key);
    keyed.items[0].items[0].items.push({
      ...tree,
      key: "",
      comments: tree.comments.filter(isInside),
    });
    Object.assign(tree, keyed, { comments: tree.comments.filter((each) => !isInside(each)) });
    return { edits: firstKey(slot, 2, null), cuts: /^$/ };
  },
  "move a key"(place) {
    const times = isKey(place)
      ? place.parent!.items.map(({ items }) => Number(items[0].token))
      : [];
    if (!isKey(place) || times.some((time, i) => time < times[i - 1])) {
      return null;
    }
    const time = below(12) + 0.001 * (1 + below(999));
    place.tree.items[0].token = `${time}`;
    place.parent!.items.sort((a, b) => Number(a.items[0].token) - Number(b.items[0].token));
    return { edits: moveInTime(place.slot, time) };
  },
  "remove a key"(place) {
    if (!isKey(place) || place.parent!.items.length === 1) {
      return null;
    }
    place.parent!.items.splice(Number(place.slot.step), 1);
    return { edits: removeInTime(place.slot) };
  },
  "make keys smooth"({ tree, slot }) {
    const keys = member(tree, "keys");
    if (
      keys?.token !== "[" ||
      member(tree, "interpolation") ||
      keys.items.some(({ token }) => token !== "[")
    ) {
      return null;
    }
    keys.items.forEach((key) => key.items.splice(2, 1));
    tree.items = tree.items.filter(({ key }) => !["curve", "shape", "pivot"].includes(key));
    tree.items.push(treeOf("smooth", "interpolation"));
    return { edits: setSmooth(slot, true) };
  },
};

function undone(state: EditorState): EditorState {
  undo({ state, dispatch: (transaction) => (state = transaction.state) });
  return state;
}

test("random edits keep each comment with its owner, change no other value, and undo in one step", () => {
  const shots = Object.values(samples()).map((text) => JSON.parse(text));
  const made = new Map(Object.keys(actions).map((name) => [name, 0]));
  for (let seed = 1; seed <= Number(process.env.ORBITAL_EDITS ?? 150); ++seed) {
    MathUtils.seededRandom(seed);
    const root = treeOf(shots[seed % shots.length]);
    let state = EditorState.create({ doc: typedOut(root), extensions: history });
    assert.deepEqual(lines(read(`${state.doc}`)), lines(root), `seed ${seed}, before any edit`);

    for (let step = 0; step < 12; ++step) {
      const text = `${state.doc}`;
      const [name, action] = Object.entries(actions)[below(made.size)];
      const places = placesIn(root, Slot.root(outline(text)));
      const first = below(places.length);
      const change = places.reduce<Change | null>(
        (done, _, i) => done ?? action(places[(first + i) % places.length]),
        null,
      );
      if (!change || apply(text, change.edits) === text) {
        continue;
      }
      made.set(name, made.get(name)! + 1);
      state = state.update(transactionOf(change.edits, false, 0)).state;
      const after = `${state.doc}`;
      const where = `seed ${seed}, step ${step}: ${name}\n${text}\nbecame\n${after}`;
      assert.equal(after, apply(text, change.edits), where);
      assert.ok(outline(after).wellFormed, where);
      assert.deepEqual(lines(read(after)), lines(root), where);
      change.edits.forEach(({ start, end }) =>
        assert.match(text.slice(start, end), change.cuts ?? /^/, where),
      );
      assert.equal(`${undone(state).doc}`, text, where);
    }
  }
  made.forEach((count, name) => assert.ok(count > 30, `"${name}" was tried ${count} times`));
});

test("edits are laid out as their neighbours are", () => {
  const cases: [before: string, edit: (slot: Slot) => Edit[], after: string][] = [
    ["[1, /* up */ 2, 3]", (slot) => setPart(slot, [1, 2, 3], 0, 5), "[5, /* up */ 2, 3]"],
    ['{"x": 1.0, "y": 2}', (slot) => slot.set("[1, 4]"), '{"x": 1.0, "y": 4}'],
    ["[ // none yet\n]", (slot) => slot.insert("1"), "[ // none yet\n  1\n]"],
    ["[ /* none yet */ ]", (slot) => slot.insert("1"), "[ /* none yet */\n  1\n ]"],
    ['{\n  "a": 1 // a\n}', (slot) => slot.at("b").set("2"), '{\n  "a": 1, // a\n  "b": 2\n}'],
    ['{ "a": 1, "b": 2 }', (slot) => slot.at("a").remove(), '{ "b": 2 }'],
    ['{ "a": 1, "b": 2 }', (slot) => slot.at("b").remove(), '{ "a": 1 }'],
    [
      "[\n  // all\n\n  // a\n  1, // a\n  2 // b\n]",
      (slot) => slot.at(0).remove(),
      "[\n  // all\n\n  2 // b\n]",
    ],
    ["[[0, 5], [1, 6]]", (slot) => moveInTime(slot.at(0), 2), "[[1, 6], [2, 5]]"],
    [
      "[\n  # wide\n  [0, 5], // a\n  [1, 6] // b\n]",
      (slot) => moveInTime(slot.at(0), 2),
      "[\n  [1, 6], // b\n  # wide\n  [2, 5] // a\n]",
    ],
    [
      '{ "keys": [/* a */ [0, [1, /* b */ 2]]] }',
      (slot) => removeInTime(slot.at("keys").at(0)),
      "/* a */ [1, /* b */ 2]",
    ],
  ];
  for (const [before, edit, after] of cases) {
    const text = `{"it": ${before}}`;
    assert.equal(apply(text, edit(Slot.root(outline(text)).at("it"))), `{"it": ${after}}`);
  }
});
