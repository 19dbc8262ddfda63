import { svg } from "./dom.js";

const PATHS = {
  table: "M9 4h10v15H9zM9 7 4 8l2.5 13 7-2",
  replay: "M4 12a8 8 0 1 0 3-6.2L4 9m0-5v5h5m3-1v4l3 2",
  sessions: "M12 6c-2-2-6-2-8-1v14c2-1 6-1 8 1 2-2 6-2 8-1V5c-2-1-6-1-8 1zm0 0v14",
  journal: "M6 3h13v18H6zM4 7h4m-4 5h4m-4 5h4m3-9h5m-5 4h5",
  disputes: "M12 4v16m-4 0h8M5 7h14M5 7l-3 7c2 2 4 2 6 0zm14 0-3 7c2 2 4 2 6 0z",
  campaign: "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zm-6 9c0-8 12-8 12 0m1-15c4 0 4 6 0 6m2 4c2 1 3 2 3 5",
  close: "m6 6 12 12M18 6 6 18",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 0v16m3-15v14m3-12v10",
  back: "m14 6-6 6 6 6",
  forward: "m10 6 6 6-6 6",
  "far-back": "m11 6-6 6 6 6m7-12-6 6 6 6",
  "far-forward": "m13 6 6 6-6 6M6 6l6 6-6 6",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
