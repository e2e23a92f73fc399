// What web/steps.py writes, and what a builder shows of it. rules/steps.py and formula/choices.py explain the members.

import type { Code } from "./runtime.js";

/** A place in `formulas`. */
export type Formula = number;
export type Dice = (key: string) => () => number;

export interface ValueData {
  label?: string; rule?: Formula; low?: Formula; high?: Formula; base?: string; raisedBy?: Formula; deal?: string;
  follows?: boolean; isField?: boolean; isTally?: boolean;
  /** For advances: the lowest, the value's own highest, and the highest that any gain allows. */
  later?: (Formula | null)[];
}
export interface Option {
  name: Formula; words: string[]; where?: Formula; needs?: Formula; times?: Formula; cost?: Formula; size?: number;
  weight?: Formula; preference?: Formula;
  /** For an item of another value, which is in no list. */
  item?: string;
}
export interface Choice {
  id: string; options: Option[]; method: "roll" | "even" | "weighted"; several?: boolean; count: Formula; points?: Formula;
  slots?: number; given: Formula; among?: Formula; amongWords?: string; isUnlisted?: boolean; without?: Formula;
  die?: Formula; isRolled?: boolean; looksBack?: boolean; shutOut?: string[];
}
export interface Deal {
  members: string[]; arrays: Formula[]; roll?: Formula; swaps: number; points?: Formula; costs: Record<string, Formula>;
  where: Record<string, Formula>; bestFirst?: Formula; haveOneRange?: boolean;
  shared?: { id: string; points: Formula; where: Record<string, Formula> };
}
export interface Gain {
  target: string; label?: string; kind: "add" | "pick" | "points"; amount: Formula; words?: string; highest?: Formula;
  isInFormula?: boolean; rolls?: boolean;
}
export interface Reward { label: string; levels: [number, number][]; gains: Gain[] }
export interface Counter { id: string; label: string; start: number; isPath: boolean; condition: Formula | null; rewards: Reward[] }
export interface Raise { target: string; amount: Formula; source: string; follows: boolean }
export interface Steps {
  wanted: string[];
  values: Record<string, ValueData>;
  order: { kind: "roll" | "choice" | "deal" | "swaps" | "paths"; id: string; words?: string }[];
  choices: Record<string, Choice>;
  /** Null where it is the same as for a new character. */
  laterChoices: Record<string, Choice | null>;
  deals: Record<string, Deal>;
  playersSwaps: Deal | null;
  budgets: Record<string, { label: string; points: Formula }>;
  attributes: string[];
  bestFirst: Formula | null;
  raises: Raise[];
  counters: Counter[];
  growing: string[];
  beforePaths: string[];
  afterPaths: string[];
  conditions: [Formula, string][];
  limits: { attempts: number; advances: number; purchases: number };
  mostBought: number;
  /** By a condition, each of its parts and how that reads. */
  reasons: Record<Formula, [Formula, string][]>;
  formulas: Code[];
}

/** `words` hold no language of ours: "Level ≥ 3" for `where`, the entries for `needs`, the value's name for `among`. */
export interface Closed { kind: "among" | "where" | "had" | "needs" | "unsold" | "cost" | "room" | "top" | "unfit"; words: string }
/** The label is "" for the attributes as a whole. */
interface About { id: string; label: string; level: { counter: string; label: string; value: number } | null }
export type Question =
  | { kind: "roll"; words: string }
  | { kind: "choice"; left: number; points: string | null; taken: string[];
      options: { name: string; cost: string | null; closed: Closed | null }[] }
  | { kind: "assign"; members: { id: string; label: string }[]; scores: string[][]; swaps: number | null }
  | { kind: "points"; points: string;
      members: { id: string; label: string; score: string; price: string | null; closed: Closed | null }[] }
  | { kind: "either"; gains: { label: string; kind: Gain["kind"]; words: string }[] };
export type Step = About & Question;
/** An entry's name, the id of a score to raise, each member's score, or the place of a gain. */
export type Choosing = string | number | Record<string, string>;
export type Answer = { chosen: Choosing } | "chance" | "skip";

/** A step that waits for its answer. Nothing is worked out for it unless a player looks. */
export interface Asking { id: string; label: string; question(): Question; refusal(chosen: Choosing): Closed | null }
export type Taking<Result = void> = Generator<Asking, Result, Answer>;
