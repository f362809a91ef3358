import type { RefObject, TargetedPointerEvent, TargetedWheelEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Box } from '../../../server/src/diagram/layout/geometry';
import type { Layout } from '../../../server/src/diagram/layout/layout';
import { firstView, fit, pan, reveal, type Viewport, zoom } from './viewport';

export interface Camera {
  readonly viewport: Viewport;
  readonly fit: () => void;
  readonly zoomBy: (factor: number) => void;
  readonly panBy: (dx: number, dy: number) => void;
  readonly reveal: (box: Box) => void;
  readonly onWheel: (event: TargetedWheelEvent<SVGSVGElement>) => void;
  readonly onPointerMove: (event: TargetedPointerEvent<SVGSVGElement>) => void;
  readonly onPointerDown: () => void;
}

/** A pointer that has moved less than this while pressed is still a click. */
const DRAG_THRESHOLD = 4;

/** Pan and zoom. They outlast any change of the drawing. */
export function useCamera(frame: RefObject<SVGSVGElement>, drawing: Layout): Camera {
  const [viewport, setViewport] = useState<Viewport>({ x: 0, y: 0, scale: 1 });
  const dragged = useRef(0);
  const bounds = (): DOMRect => frame.current?.getBoundingClientRect() ?? new DOMRect();

  useLayoutEffect(() => {
    // A panel that opens hidden has no size yet.
    const observer = new ResizeObserver(() => start());
    const start = (): void => {
      if (bounds().width === 0 || bounds().height === 0) return;
      setViewport(firstView(drawing, bounds()));
      observer.disconnect();
    };
    if (frame.current) observer.observe(frame.current);
    start();
    return () => observer.disconnect();
  }, []);

  const panBy = (dx: number, dy: number): void => setViewport((current) => pan(current, dx, dy));

  return {
    viewport,
    panBy,
    fit: () => setViewport(fit(drawing, bounds())),
    zoomBy: (factor) =>
      setViewport((current) => zoom(current, factor, { x: bounds().width / 2, y: bounds().height / 2 })),
    reveal: (box) => setViewport((current) => reveal(current, box, bounds())),
    onWheel: (event) => {
      const zooms = event.ctrlKey || event.metaKey;
      // In a page that scrolls, the wheel is the page's until the drawing is clicked.
      const pageScrolls = document.documentElement.scrollHeight > window.innerHeight;
      if (!zooms && pageScrolls && document.activeElement !== event.currentTarget) return;
      event.preventDefault();
      const anchor = { x: event.clientX - bounds().left, y: event.clientY - bounds().top };
      if (zooms) setViewport((current) => zoom(current, Math.exp(-event.deltaY / 300), anchor));
      else panBy(-event.deltaX, -event.deltaY);
    },
    onPointerDown: () => {
      dragged.current = 0;
    },
    onPointerMove: (event) => {
      if (event.buttons !== 1) return;
      dragged.current += Math.hypot(event.movementX, event.movementY);
      if (dragged.current < DRAG_THRESHOLD) return;
      // Capturing also keeps the release from counting as a click on a node.
      event.currentTarget.setPointerCapture(event.pointerId);
      panBy(event.movementX, event.movementY);
    },
  };
}
