export { blendPose, blendPosition, blendPositions, type BlendPoseOptions } from "./blend.js";
export { lookRotation, projectionMatrix, viewMatrix, type DepthRange } from "./camera.js";
export { Director } from "./director.js";
export type { CameraChange, Curve, DirectorOptions, Rule } from "./director.js";
export { OrbitalError, type ErrorCode } from "./error.js";
export { Orbit, type OrbitSettings } from "./orbit.js";
export type * from "./types.js";
export { Viewer, type FitOptions, type FlightOptions, type ViewerSettings } from "./viewer.js";
