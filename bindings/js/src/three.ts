export { OrbitalError } from "./error.js";
export { OrbitControls, type OrbitControlsEventMap } from "./three-controls.js";
export { CameraSystem, type CameraSystemOptions } from "./three-system.js";
