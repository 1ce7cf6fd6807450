// Small pieces that the whole page uses.
import { useState, type ButtonHTMLAttributes, type ReactNode } from "react";

// On a grid of 16.
const icons = {
  play: "M4.5 3v10l8-5z",
  pause: "M5 3v10M11 3v10",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  add: "M8 3v10M3 8h10",
  close: "m4.5 4.5 7 7M11.5 4.5l-7 7",
  key: "m8 3 5 5-5 5-5-5z",
  more: "M3 8h.01M8 8h.01M13 8h.01",
  frame: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  camera: "M2 4.5h8v7H2zM10 7l4-2v6l-4-2",
  node: "M8 2.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M4 13.5c0-6 8-6 8 0z",
};

export function Icon({ name }: { name: keyof typeof icons }) {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden>
      <path d={icons[name]} />
    </svg>
  );
}

type IconButtonProps = { icon: keyof typeof icons; label: string };

export function IconButton(props: IconButtonProps & ButtonHTMLAttributes<HTMLButtonElement>) {
  const { icon, label, className = "", ...rest } = props;
  return (
    <button className={`square ${className}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** Holds an element that lives outside React, such as a canvas. */
export function Holder({ element, className }: { element: HTMLElement; className: string }) {
  const hold = (holder: HTMLElement | null) => {
    if (holder && element.parentNode !== holder) {
      holder.append(element);
    }
  };
  return <div className={className} ref={hold} />;
}

/** The first of many items, and a button for more. */
export function Some<Item>(props: {
  of: Item[];
  first?: number;
  children: (item: Item, index: number) => ReactNode;
}) {
  const [count, setCount] = useState(props.first ?? 30);
  const left = props.of.length - count;
  return (
    <>
      {props.of.slice(0, count).map(props.children)}
      {left > 0 && (
        <button className="quiet" onClick={() => setCount(3 * count)}>
          {left} more…
        </button>
      )}
    </>
  );
}
