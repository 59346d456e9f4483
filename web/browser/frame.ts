// What web/projector takes and gives. Lengths are in a picture's own pixels.
export type Point = [x: number, y: number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One value in a picture. */
export interface Cell extends Box {
  name: string;
  hasSources: boolean;
}

export interface Menu {
  name: string;
  choices: string[];
  chosen: number;
}

export interface Source {
  text: string;
  /** The one to ask about next. */
  access: number;
}

export interface Figure {
  /** Absent for one that stands below all cards. */
  side?: number;
  svg: string;
  sentence: string;
  cells: Cell[];
  menus: (Menu & Box)[];
  /** Of the value that the reader has asked about. */
  sources?: Source[];
}

export interface Side {
  /** The engine, the launch and the block that it is of. */
  origin: string;
  /** How many of that block's events have happened. */
  position: number;
  /** Markup. */
  code: string;
}

export interface Timeline {
  labels: string[];
  present: number;
}

/** A number whose formula only a run can give. */
export interface WantedFormula {
  side: number;
  run: number;
  launch: number;
  buffer: number;
  index: number;
}

/** A row of cards at one moment. It has menus while exploring, and else a timeline unless it is a still. */
export interface Frame {
  sides: Side[];
  figures: Figure[];
  stacked: boolean;
  timeline?: Timeline;
  menus?: Menu[];
  wantedFormula?: WantedFormula;
}

export type Touch =
  | { kind: "click" | "double"; at: Point }
  | { kind: "wheel" | "zoom"; at: Point; by: Point }
  | { kind: "drag"; from: Point; at: Point; by: Point }
  | { kind: "choose"; at: Point; choice: number };

export type Action =
  | ({ do: "touch"; figure: number } & Touch)
  | { do: "tip"; figure: number; at: Point }
  | { do: "why"; side: number; access?: number }
  | { do: "formula"; wanted: WantedFormula; inspection?: string }
  | { do: "go"; stop: number }
  | { do: "step"; back: boolean; toEnd: boolean }
  | { do: "choose"; menu: number; choice: number }
  | { do: "explore" | "restart" };

export interface Request {
  showing: number;
  width?: number;
  /** Of each of two pictures side by side while exploring, when they have the whole screen. */
  halfWidth?: number;
  action?: Action;
  /** A frame may then want a formula. */
  hasWorker?: boolean;
  /** As it opens, whatever the reader has done. */
  afresh?: boolean;
}

/** It has no frame if nothing has changed. */
export interface Reply {
  frame?: Frame;
  tip?: string;
}
