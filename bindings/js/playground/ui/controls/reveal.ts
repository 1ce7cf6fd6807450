import { useEffect, useRef } from "react";
import { useCell } from "../../store/cell.js";
import { revealed } from "../../store/selection.js";

/** A ref for a slot's control, which comes into view and flashes when that slot is revealed. */
export function useReveal(id: string) {
  const element = useRef<HTMLDivElement>(null);
  const wanted = useCell(revealed);
  useEffect(() => {
    if (wanted?.id === id && element.current) {
      revealed.value = null;
      element.current.scrollIntoView({ block: "nearest" });
      element.current.animate({ backgroundColor: ["#4fd6be40", "transparent"] }, 900);
    }
  }, [id, wanted]);
  return element;
}
