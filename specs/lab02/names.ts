export const FUNCTIONS = ["createGameState", "isValidMove", "update", "drawGameState", "isOver"] as const;
export type FunctionName = (typeof FUNCTIONS)[number];
