// The same shot with each of the three shapes, side by side.
import { useMemo, useState, type CSSProperties } from "react";
import { draft } from "../editor/editor.js";
import { shapes } from "../film/take.js";
import { shapePictures } from "../scene/screens.js";
import { shapeColours, shapeOf } from "../scene/trails.js";
import { useCell } from "../store/cell.js";
import { commit } from "../store/edit.js";
import { film } from "../store/filming.js";
import { shapeEveryBlend } from "../text/nodes.js";
import { Holder } from "./parts.js";

export function Shapes() {
  const take = useCell(film)?.take;
  const { root } = useCell(draft);
  const chosen = useMemo(() => take && shapeOf(take), [take]);
  // While another shot is on its way, the page keeps its layout.
  const [isHidden, setHidden] = useState(false);
  if (take && isHidden !== (take.others.length === 0)) {
    setHidden(!isHidden);
  }
  return (
    <div id="shapes" role="group" aria-label="The shape of every blend" hidden={isHidden}>
      {shapes.map((shape, i) => {
        const { closest = Infinity, fastestTurn } = take?.others[i]?.verdict ?? {};
        return (
          <button
            key={i}
            name={shape}
            title={`Make every blend ${shape}`}
            style={{ "--colour": shapeColours[i] } as CSSProperties}
            aria-pressed={i === chosen}
            disabled={!root}
            onClick={() => commit(root!, shapeEveryBlend(root!, shape))}
          >
            <Holder className="screen" element={shapePictures[i]} />
            <b>{shape}</b>
            <span>{fastestTurn !== undefined && `peak turn ${fastestTurn.toFixed(0)}°/s`}</span>
            <span>
              {closest < Infinity && `closest pass ${closest.toFixed(closest < 1 ? 2 : 1)}`}
            </span>
          </button>
        );
      })}
    </div>
  );
}
