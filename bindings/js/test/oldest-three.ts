// Given to `node --loader`, this makes "three" mean the oldest release that package.json allows. The
// controls that the tests compare with are still the newest, and they keep the newest three.js.
import type { ResolveHook } from "node:module";

export const resolve: ResolveHook = (specifier, context, next) => {
  const ours = !context.parentURL?.includes("/node_modules/three/");
  return next(specifier === "three" && ours ? "three-oldest" : specifier, context);
};
