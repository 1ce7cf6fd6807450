// Controls for a shot's rules and components. Nothing here names a field: the tables do.
import { shotTables, type FieldInfo } from "orbital-camera";
import { byId, make } from "./dom.js";
import { find, parse, sameName, type Path, type Value } from "./source.js";

export type SetField = (owner: Path, key: string, json: string) => void;
type Control = (field: FieldInfo, value: unknown, set: (json: string) => void) => (Node | string)[];

const panel = byId("fields", HTMLDivElement);
const tables = shotTables();
const unitSigns: Partial<Record<FieldInfo["unit"], string>> = {
  degrees: "°",
  "degrees-per-second": "°/s",
  seconds: "s",
  hertz: "Hz",
  millimetres: "mm",
};
// A crowd is better edited as text.
const mostSections = 200;

function numberBox(field: FieldInfo, value: unknown, changed: () => void): HTMLInputElement {
  const box = make("input", { type: "number", step: "any", ariaLabel: field.name });
  if (Number.isFinite(Number(value))) {
    box.value = String(value);
  } else {
    box.placeholder = "none";
  }
  box.addEventListener("input", changed);
  return box;
}

/** The field's own range where it has one, and otherwise a useful stretch around its value. */
function sliderRange(field: FieldInfo, value: number): [number, number] {
  const usual =
    field.unit === "degrees"
      ? 180
      : field.unit === "screen"
        ? 1
        : field.unit === "seconds"
          ? 2
          : 10;
  const reach = Math.max(usual, Number.isFinite(value) ? 2 * Math.abs(value) : 0);
  return [Math.max(field.minimum, -reach), Math.min(field.maximum, reach)];
}

const numberControl: Control = (field, value, set) => {
  const [low, high] = sliderRange(field, Number(value));
  const step = field.type === "integer" ? 1 : 10 ** Math.floor(Math.log10((high - low) / 100));
  const first = Math.ceil(low / step) * step;
  const slider = make("input", { type: "range", tabIndex: -1, ariaLabel: `${field.name} slider` });
  Object.assign(slider, { min: first.toPrecision(6), max: high, step: step.toPrecision(1) });
  slider.value = String(Math.max(low, Math.min(Number(value), high)));
  const box = numberBox(field, value, () => {
    if (Number.isFinite(box.valueAsNumber)) {
      slider.value = box.value;
      set(String(box.valueAsNumber));
    }
  });
  slider.oninput = () => set((box.value = String(slider.valueAsNumber)));
  return [slider, box, make("small", {}, unitSigns[field.unit] ?? "")];
};

const vectorControl: Control = (field, value, set) => {
  const boxes = (field.default as number[]).map((_, i) =>
    numberBox(field, Array.isArray(value) ? value[i] : value, () => {
      const numbers = boxes.map((box) => box.valueAsNumber);
      if (numbers.every(Number.isFinite)) {
        set(`[${numbers.join(", ")}]`);
      }
    }),
  );
  return boxes;
};

const choiceControl: Control = (field, value, set) => {
  const options = field.choices.map(({ name, label }) =>
    make("option", { value: name, selected: sameName(name, value) }, label),
  );
  const select = make("select", { ariaLabel: field.name }, ...options);
  select.onchange = () => set(`"${select.value}"`);
  return [select];
};

const flagControl: Control = (field, value, set) => {
  const box = make("input", { type: "checkbox", checked: value === true, ariaLabel: field.name });
  box.onchange = () => set(String(box.checked));
  return [box];
};

const controls: Partial<Record<FieldInfo["type"], Control>> = {
  number: numberControl,
  integer: numberControl,
  vector: vectorControl,
  choice: choiceControl,
  boolean: flagControl,
};

function row(field: FieldInfo, given: Value | undefined, set: (json: string) => void): HTMLElement {
  const control = given?.kind === "object" ? undefined : controls[field.type];
  const value = given?.kind === "list" ? given.items.map(({ plain }) => plain) : given?.plain;
  const element = make("div", { className: given ? "field given" : "field", title: field.help });
  const note = find(given, "keys") ? "keyed in the shot file" : "set in the shot file";
  const parts = control?.(field, value ?? field.default, (json) => {
    element.classList.add("given");
    set(json);
  });
  element.append(
    make("span", {}, field.name),
    make("div", {}, ...(parts ?? [make("em", {}, note)])),
  );
  return element;
}

interface Section {
  title: string;
  kind: string;
  path: Path;
  fields: readonly FieldInfo[];
}

function sections(root: Value | null): Section[] {
  const items = (...path: Path) => find(root, ...path)?.items ?? [];
  const word = (owner: Value, key: string, otherwise: string) =>
    String(find(owner, key)?.plain ?? otherwise);
  return [
    ...items("blends").map((rule, i) => ({
      title: `${word(rule, "from", "any")} → ${word(rule, "to", "any")}`,
      kind: "blend",
      path: ["blends", i],
      fields: tables.rule,
    })),
    ...items("nodes").flatMap((node, i) =>
      items("nodes", i, "components").map((component, j) => {
        const type = tables.components.find(({ name }) =>
          sameName(name, word(component, "type", "")),
        );
        return {
          title: word(node, "name", `node ${i}`),
          kind: type?.name ?? "",
          path: ["nodes", i, "components", j],
          fields: type?.fields ?? [],
        };
      }),
    ),
  ];
}

/** Which sections the visitor has opened or closed. */
const opened = new Map<string, boolean>();

/** A section is filled in when it opens, from the text as it then is. */
export function showFields(getText: () => string, set: SetField): void {
  const all = sections(parse(getText())).slice(0, mostSections);
  const firstRig = all.find(({ kind }) => kind !== "blend" && kind !== "camera");
  const scroll = panel.scrollTop;
  panel.replaceChildren(
    ...all.map((section) => {
      const { title, kind, path, fields } = section;
      const summary = make("summary", {}, title, make("span", {}, kind));
      const id = `${title} ${kind}`;
      const open = opened.get(id) ?? (section === all[0] || section === firstRig);
      const details = make("details", { open }, summary);
      const fill = () => {
        const owner = find(parse(getText()), ...path);
        const rows = fields.map((field) =>
          row(field, find(owner, field.name), (json) => set(path, field.name, json)),
        );
        details.append(...rows);
      };
      details.ontoggle = () => {
        opened.set(id, details.open);
        if (details.open && details.children.length === 1) {
          fill();
        }
      };
      if (open) {
        fill();
      }
      return details;
    }),
  );
  panel.scrollTop = scroll;
}
