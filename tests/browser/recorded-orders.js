// Restates the orders that `check --format json` read, in the words of the order page's plan. It
// shares no code with the page or the parser, so a difference is an order that was misread.
const UNITS_PER_INCH = 100;

const formatPoint = (point) => point.map((length) => length / UNITS_PER_INCH).join(" ");
const toWords = (keyword) => keyword.replaceAll("-", " ");

function restateNoBrainOrders({ moves = [], attacks = [], advances = [], standing = {}, sweep }, plan) {
  const formatFigures = (figures) =>
    Object.entries(figures).map(([kind, count]) => (kind === "chief" ? "chief " : `${count} ${kind} `));
  // The record completes a priority with the kinds that the player did not name.
  const restatePriority = (key) =>
    (standing[key] ?? [])
      .slice(0, plan.filter((line) => line.includes(`${key} first: `)).length)
      .map((kind) => `${key} first: ${kind}`);
  const chiefOrder = standing["chief-first-if-safe"];
  const standingOrders = [
    ...restatePriority("lose"),
    ...restatePriority("retreat"),
    chiefOrder === true && "the chief takes a safe retreat first",
    chiefOrder === false && "the chief retreats in his turn",
    sweep && `fight from ${toWords(sweep)} this turn`,
  ];
  return [
    ...moves.map((move) => `${move.from}: move ${formatFigures(move.with ?? {}).join("")}to ${move.to}`),
    ...attacks.map(({ from, at }) => `${from}: ${at ? `attack ${at}` : "do not attack"}`),
    ...advances.map(({ from }) => `${from}: advance if a square is emptied`),
    ...standingOrders.filter(Boolean).map((order) => `standing orders: ${order}`),
  ];
}

function restateTrialByBattleOrders({ units = [], refuge }) {
  const restateAction = ({ go, face, fire }) => {
    const facing = face?.way ?? face?.named;
    if (go?.to) return [`place at ${formatPoint(go.to)}${face ? `, face ${facing}` : ""}`];
    const [moveKind, moveTarget] = typeof go === "string" ? [go] : (Object.entries(go ?? {})[0] ?? []);
    const moveText =
      moveKind === "toward"
        ? `move toward ${formatPoint(moveTarget.mark.point)}`
        : [moveKind, typeof moveTarget === "string" && moveTarget].filter(Boolean).join(" ");
    return [moveText, face && `${go ? "then " : ""}face ${facing}`, fire && (fire.at ? `shoot ${fire.at}` : "hold fire")];
  };
  return [
    ...units.flatMap((order) => restateAction(order.do).filter(Boolean).map((text) => `${order.unit}: ${text}`)),
    ...(refuge ? [`standing orders: if overrun, the general flees to ${refuge}`] : []),
  ];
}

function restateSkirmishOrders(orders) {
  const restateStep = (step) => {
    if (typeof step === "string") return step === "peace" ? "offer peace" : toWords(step);
    const [[kind, value]] = Object.entries(step);
    if (kind === "go-to") return `go to ${formatPoint(value)}`;
    if (kind === "go-near") return `go to ${value}`;
    if (kind === "keep-away") return `keep away ${value / UNITS_PER_INCH}`;
    return `${kind === "close" ? "close with" : kind} ${value.named ?? "nearest"}`;
  };
  const restatePlan = ({ figure, plan }) =>
    plan.flatMap((branch) => branch.do.map((step) => `${figure}: ${restateStep(step)}`));
  const restateStandingPlan = (assignment) =>
    assignment.plan.length
      ? [...restatePlan(assignment), `${assignment.figure}: keep this plan for later rounds`]
      : [`${assignment.figure}: cancel the standing plan`];
  const { challenge, peace, prayer = [] } = orders.standing ?? {};
  const standingOrders = [
    challenge && `challenge: ${challenge}`,
    peace && `accept peace: ${peace}`,
    ...prayer.map((trigger) => `reroll: ${trigger}`),
  ];
  return [
    ...(orders.plans ?? []).flatMap(restatePlan),
    ...(orders["standing-plans"] ?? []).flatMap(restateStandingPlan),
    ...(orders.queue ?? []).map(({ figure, wants }) => `${figure}: activate next${wants ? `, if he gets ${wants} actions` : ""}`),
    ...(orders["follow-up"] ?? []).map((figure) => `${figure}: follow up after a win`),
    ...(orders["break-off"] ?? []).map((figure) => `${figure}: break off after a win`),
    ...standingOrders.filter(Boolean).map((order) => `standing orders: ${toWords(order)}`),
  ];
}

export const RESTATE_BY_RULES = {
  "no-brain": restateNoBrainOrders,
  "trial-by-battle": restateTrialByBattleOrders,
  skirmish: restateSkirmishOrders,
};
