/** Angles are radians and times are seconds. Lengths are in any one unit. */

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];

/** An array, a typed array, or an object such as three.js's Vector2. */
export type Vec2Like = ArrayLike<number> | { x: number; y: number };
export type Vec3Like = ArrayLike<number> | { x: number; y: number; z: number };
export type QuatLike = ArrayLike<number> | { x: number; y: number; z: number; w: number };

/** Unit vectors at right angles: three of the world, and two in a camera's own frame. */
export interface Axes {
  right: Vec3;
  up: Vec3;
  forward: Vec3;
  cameraUp: Vec3;
  cameraForward: Vec3;
}

/** The default is "gltf", which three.js shares: Y up, -Z forward. */
export type AxesLike =
  "gltf" | "unity" | "unreal" | "o3de" | "blender" | Record<keyof Axes, Vec3Like>;

/** Any of a thing's settings. Those left out keep their default or present values. */
export type Options<Settings> = {
  [Name in keyof Settings]?: Loose<Settings[Name]> | undefined;
};
type Loose<T> = T extends Vec3
  ? Vec3Like
  : T extends Vec2
    ? Vec2Like
    : T extends Axes
      ? AxesLike
      : T;

export type BlendShape = "linear" | "cylindrical" | "spherical";
export type RotationMode = "look-at-pivot" | "slerp" | "keep-framing";
export type Projection = "perspective" | "orthographic";

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export interface PoseLike {
  position: Vec3Like;
  rotation: QuatLike;
}

/** A surface, such as the walls of a level. */
export interface Triangles {
  /** x, y and z for each vertex. */
  vertices: ArrayLike<number>;
  /** Three for each triangle, in either winding. Without them, every three vertices are one. */
  indices?: ArrayLike<number> | null | undefined;
}

export interface Lens {
  projection: Projection;
  /** Vertical, for perspective. Default 50 degrees, in radians. */
  fov: number;
  /** The picture's whole height, for orthographic. Default 10. */
  orthoHeight: number;
  /** Width over height. Default 16/9. */
  aspect: number;
  /** Default 0.1. */
  nearClip: number;
  /** Default 1000. It may be infinite for perspective. */
  farClip: number;
  /** How far a blend has taken a perspective lens toward orthographic, 0 to 1. */
  flatness: number;

  // A view has each of these only where it is not the default.

  /** Slides the picture right and up, in halves of its size, without turning it. Default 0. */
  shift?: Vec2;
  /** How far ahead the picture is sharp. Default 0, for no focus. */
  focusDistance?: number;
  /** Default 0: everything is sharp. */
  fStop?: number;
  /** In millimetres. Default 24. */
  sensorHeight?: number;
}

/** What a renderer needs. Each one that you are given is a copy, and yours to keep. */
export interface View extends Pose {
  lens: Lens;
  /** What the camera travels around, if anything. */
  pivot: Vec3 | null;
}

export interface ViewLike extends PoseLike {
  lens?: Options<Lens> | undefined;
  pivot?: Vec3Like | null | undefined;
}

/** What a director or a shot shows after a step. */
export interface Frame<Camera = string> {
  view: View;
  /** The camera shown, or being blended to. With none, the view holds. */
  live: Camera | null;
  /** The one that was live before it. */
  previous: Camera | null;
  blending: boolean;
  /** The fraction of the blend's time that has passed; 1 when there is none. */
  progress: number;
  /** What happened in this step. After a cut or a jump, drop motion blur and other history. */
  events: {
    cameraChanged: boolean;
    blendBegan: boolean;
    blendEnded: boolean;
    cut: boolean;
    jump: boolean;
  };
}
