import type { Box, Extent, Point } from '../../../server/src/diagram/layout/geometry';
import type { Layout } from '../../../server/src/diagram/layout/layout';

/** A point of the drawing appears at `point * scale + (x, y)`. */
export interface Viewport extends Point {
  readonly scale: number;
}

const SMALLEST_SCALE = 0.02;
const LARGEST_SCALE = 3;
const SMALLEST_READABLE_SCALE = 0.65;

export function fit(drawing: Extent, frame: Extent): Viewport {
  const scale = Math.min(1, frame.width / drawing.width, frame.height / drawing.height);
  return { scale, x: (frame.width - drawing.width * scale) / 2, y: (frame.height - drawing.height * scale) / 2 };
}

/** The whole drawing if it can then be read, and otherwise its top, around its first node. */
export function firstView(drawing: Layout, frame: Extent): Viewport {
  const whole = fit(drawing, frame);
  if (whole.scale >= SMALLEST_READABLE_SCALE) return whole;
  const scale = clamp(frame.width / drawing.width, SMALLEST_READABLE_SCALE, 0.85);
  const spare = frame.width - drawing.width * scale;
  const centred = frame.width / 2 - (drawing.nodes[0]?.x ?? 0) * scale;
  return { scale, x: spare >= 0 ? spare / 2 : clamp(centred, spare, 0), y: 0 };
}

export function pan(viewport: Viewport, dx: number, dy: number): Viewport {
  return { ...viewport, x: viewport.x + dx, y: viewport.y + dy };
}

/** What is under `anchor` stays under it. */
export function zoom({ x, y, scale }: Viewport, factor: number, anchor: Point): Viewport {
  const ratio = clamp(scale * factor, SMALLEST_SCALE, LARGEST_SCALE) / scale;
  return { scale: scale * ratio, x: anchor.x - (anchor.x - x) * ratio, y: anchor.y - (anchor.y - y) * ratio };
}

/** Centres a box along each axis on which it is out of sight. */
export function reveal({ x, y, scale }: Viewport, box: Box, frame: Extent): Viewport {
  const along = (offset: number, centre: number, size: number, room: number): number => {
    const fromMiddle = centre * scale + offset - room / 2;
    const inSight = Math.abs(fromMiddle) + (size * scale) / 2 <= room / 2;
    return inSight ? offset : offset - fromMiddle;
  };
  return { scale, x: along(x, box.x, box.width, frame.width), y: along(y, box.y, box.height, frame.height) };
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
