// The stack machine of formula/script/, which is ES5 so that PDF viewers can run it too.

export interface Fraction { sign: number; label?: string }
export type Value = null | boolean | string | Fraction | Value[];
export type Code = unknown[][];
export type Known = Record<string, Value>;
export interface Program { values: Record<string, any>; functions: unknown[]; tables: unknown[] }
export interface RolledDie { die: string; face: string; kept: boolean; note: string }
export interface RolledRow { table: string; key: string; result: string }
export interface RollResult { value: Value; outcome: string | null; dice: RolledDie[]; rows: RolledRow[]; error: string }

export function run(program: Program, code: Code, known: Known): Value;
export function roll(
  program: Program, code: Code, known: Known, random: () => number, args?: Value[] | Known, resolve?: (id: string) => Value,
): RollResult;
export function show(value: Value): string;
export function read(variable: any, typed: string): Value;
export function coerce(variable: any, value: Value): Value;
export function readNumber(text: string): Fraction | null;
export function fraction(number: string | number): Fraction;
export function fractionText(number: Fraction): string;
export function isNumber(value: Value): boolean;
export function number(value: Value): Fraction;
export function smallWhole(value: Value): number;
export function truth(value: Value): boolean;
export function add(left: Fraction, right: Fraction): Fraction;
export function subtract(left: Fraction, right: Fraction): Fraction;
export function compare(left: Fraction, right: Fraction): number;

// And how a sheet's fields hold values, from sheet/fields.js.
export const HOLDERS: { sized: { value(texts: string[], type: any): Value; texts(value: Value[], count: number, type: any): string[] } };
export function plainNumber(marks: { decimal_mark: string; group_marks: string }, typed: string): string;
export function localNumber(marks: { decimal_mark: string }, text: string): string;
