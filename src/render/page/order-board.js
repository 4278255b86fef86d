// Draws the plan over the board, and finds what a tap on the board means.
/* global boardGeometry, orderMenu, getChoice, sortPicks, locatePiece, isShaded */
/* exported drawOverlay, interpretTap */
"use strict";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
/** The least distance from its centre at which a piece on a map is still tapped, in CSS pixels and in inches. */
const TAP_RADIUS_PIXELS = 18;
const MIN_TAP_RADIUS_INCHES = 0.8;
const ARROW_HEAD_LENGTH = 22;

/** @type {(geometry: BoardGeometry, position: number[]) => Point} */
const toPicturePixel = ({ origin, scale, oddColumnOffset }, [x, y]) => [
  origin[0] + x * scale[0],
  origin[1] + y * scale[1] + Math.abs(x % 2) * oddColumnOffset,
];

/** Returns half a cell of a grid, or one inch of a map, in the picture's pixels. */
const getMarkerRadius = (/** @type {BoardGeometry} */ { scale, mapSize, unitsPerInch }) =>
  mapSize ? Math.max(scale[0] * unitsPerInch, 20) : scale[0] / 2 - 4;

/** Returns the box in which a tap selects `pick`, if there is one. */
function findTargetBox(/** @type {ChoicePick[]} */ picks, /** @type {ChoicePick} */ pick) {
  const { target } = getChoice(pick);
  if (!target || "position" in target) return target;
  return locatePiece(picks, orderMenu.pieces.findIndex(({ name }) => name === target.pieceName));
}

/** @type {(tagName: string, attributes: Record<string, string | number>) => SVGElement} */
function createSvgElement(tagName, attributes) {
  const element = document.createElementNS(SVG_NAMESPACE, tagName);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @type {(kind: string, start: Point, end: Point) => SVGElement[]} */
function createArrow(kind, [startX, startY], [endX, endY]) {
  const angle = Math.atan2(endY - startY, endX - startX);
  const [leftBarb, rightBarb] = [-0.5, 0.5].map((spread) => [
    endX - ARROW_HEAD_LENGTH * Math.cos(angle + spread),
    endY - ARROW_HEAD_LENGTH * Math.sin(angle + spread),
  ]);
  return [`arrow halo ${kind}`, `arrow ${kind}`].map((className) => {
    const arrow = createSvgElement("g", { class: className });
    arrow.append(
      createSvgElement("path", { class: "shaft", d: `M${startX},${startY}L${endX},${endY}` }),
      createSvgElement("path", { d: `M${leftBarb}L${endX},${endY}L${rightBarb}` }),
    );
    return arrow;
  });
}

/** @type {(geometry: BoardGeometry, className: string, minCorner: number[], maxCorner: number[]) => SVGElement} */
function createBox(geometry, className, minCorner, maxCorner) {
  const [[left, bottom], [right, top]] = [minCorner, maxCorner].map((corner) => toPicturePixel(geometry, corner));
  return createSvgElement("rect", { class: className, x: left, y: top, width: right - left, height: bottom - top });
}

/** @type {(geometry: BoardGeometry, picks: ChoicePick[]) => SVGElement[]} */
function createPlanElements(geometry, picks) {
  const piecePositions = orderMenu.pieces.map(({ position }) => position);
  return sortPicks(picks).flatMap((pick) => {
    const { arrow, area } = getChoice(pick);
    const start = piecePositions[pick.pieceIndex];
    if (!arrow || !start) return [];
    const end = /** @type {Point} */ (pick.point?.map((inches) => inches * geometry.unitsPerInch) ?? arrow[1]);
    // A square's figures may leave it in several directions, but a piece on a map moves as one.
    if (geometry.mapSize && arrow[0] !== "shot") piecePositions[pick.pieceIndex] = end;
    const { halfFootprint } = area ?? {};
    const getCorner = (/** @type {number} */ sign) => end.map((value, axis) => value + sign * (halfFootprint?.[axis] ?? 0));
    return [
      ...(halfFootprint ? [createBox(geometry, "footprint", getCorner(-1), getCorner(1))] : []),
      ...createArrow(arrow[0], toPicturePixel(geometry, start), toPicturePixel(geometry, end)),
    ];
  });
}

/**
 * Redraws `picks`, the selected piece, and where its `activeChoices` lead.
 * @type {(board: HTMLElement, picks: ChoicePick[], selectedPieceIndex: number | undefined,
 *   activeChoices: ChoicePick[]) => void}
 */
function drawOverlay(board, picks, selectedPieceIndex, activeChoices) {
  const geometry = boardGeometry;
  if (!geometry) return;
  const createRing = (/** @type {string} */ className, /** @type {Point} */ position) => {
    const [cx, cy] = toPicturePixel(geometry, position);
    return createSvgElement("circle", { class: className, cx, cy, r: getMarkerRadius(geometry) });
  };
  const toUnits = (/** @type {number[]} */ point) => point.map((inches) => inches * geometry.unitsPerInch);
  const choiceElements = activeChoices.flatMap((pick) => {
    const [{ area }, targetPosition] = [getChoice(pick), findTargetBox(picks, pick)?.position];
    if (!area) return targetPosition ? [createRing("target", targetPosition)] : [];
    const shading = createSvgElement("g", { class: "shading", "shape-rendering": "crispEdges" });
    for (const [y, firstX, lastX] of area.shadedRuns)
      shading.append(createBox(geometry, "", toUnits([firstX - 0.5, y - 0.5]), toUnits([lastX + 0.5, y + 0.5])));
    return [shading];
  });
  const overlay = createSvgElement("svg", {
    class: "overlay",
    viewBox: `0 0 ${geometry.pictureSize.join(" ")}`,
    "aria-hidden": "true",
  });
  overlay.append(...choiceElements, ...createPlanElements(geometry, picks));
  const selectedPosition = selectedPieceIndex === undefined ? undefined : locatePiece(picks, selectedPieceIndex).position;
  if (selectedPosition) overlay.append(createRing("selected", selectedPosition));
  board.querySelector(".overlay")?.remove();
  board.append(overlay);
}

/**
 * Returns the choice or the piece that a tap means. In order of priority that is a target of the
 * active group, another piece, any other target of the selected piece, or a point to go to.
 * @type {(board: HTMLElement, tap: MouseEvent, picks: ChoicePick[], offeredChoices: ChoicePick[],
 *   activeGroupIndex: number, selectablePieceIndices: number[]) =>
 *   {pick?: ChoicePick, pieceIndex?: number, refusal?: string}}
 */
function interpretTap(board, tap, picks, offeredChoices, activeGroupIndex, selectablePieceIndices) {
  const geometry = boardGeometry;
  if (!geometry) return {};
  const { left, top, width } = board.getBoundingClientRect();
  const pixelsPerCssPixel = geometry.pictureSize[0] / width;
  const tapPixel = [(tap.clientX - left) * pixelsPerCssPixel, (tap.clientY - top) * pixelsPerCssPixel];
  const isActive = (/** @type {ChoicePick} */ pick) => pick.groupIndex === activeGroupIndex;
  const choicesByPriority = offeredChoices.toSorted((first, second) => Number(isActive(second)) - Number(isActive(first)));
  const pointPick = choicesByPriority.find((pick) => getChoice(pick).area);
  const area = pointPick && getChoice(pointPick).area;
  const pixelsPerInch = geometry.scale[0] * geometry.unitsPerInch;
  // Units are placed side by side, so there a tap beside one must not select it.
  const mapTapRadius = Math.max(area?.isExclusive ? 0 : TAP_RADIUS_PIXELS * pixelsPerCssPixel, MIN_TAP_RADIUS_INCHES * pixelsPerInch);
  const tapRadius = geometry.mapSize ? mapTapRadius : geometry.scale[0] * 0.6;
  /** Returns how far the tap is from the centre of `box`, or infinity if it misses. */
  const measureDistance = (/** @type {{position?: Point, halfSize: Point} | undefined} */ box) => {
    if (!box?.position) return Infinity;
    const offsets = toPicturePixel(geometry, box.position).map((pixel, axis) => Math.abs(pixel - tapPixel[axis]));
    const isInBox = offsets.every((offset, axis) => offset <= box.halfSize[axis] * geometry.scale[0]);
    return isInBox || Math.hypot(...offsets) <= tapRadius ? Math.hypot(...offsets) : Infinity;
  };
  const toCandidate = (/** @type {ChoicePick} */ pick) => ({ pick, distance: measureDistance(findTargetBox(picks, pick)) });
  const candidates = [
    ...choicesByPriority.filter(isActive).map(toCandidate),
    ...selectablePieceIndices.map((pieceIndex) => ({ pieceIndex, distance: measureDistance(locatePiece(picks, pieceIndex)) })),
    ...choicesByPriority.map(toCandidate),
  ];
  // The sort is stable, so the priority decides between candidates at one position.
  const [nearest] = candidates.filter(({ distance }) => distance < Infinity).toSorted((first, second) => first.distance - second.distance);
  if (nearest || !pointPick || !area) return nearest ?? {};
  const point = /** @type {Point} */ (
    [0, 1].map((axis) => Math.round((tapPixel[axis] - geometry.origin[axis]) / geometry.scale[axis] / geometry.unitsPerInch) + 0)
  );
  // It may have been meant for an enemy that is no target, and a move is not what was asked for.
  const pointGroupTitle = orderMenu.pieces[pointPick.pieceIndex].groups[pointPick.groupIndex].title;
  const isAmbiguous = !isActive(pointPick) && !isShaded(area, point);
  return isAmbiguous ? { refusal: `That is no target. To go there, choose ${pointGroupTitle} first.` } : { pick: { ...pointPick, point } };
}
