// The shapes of a battle's views. bugbattle/phones/controllers/war/panels.py builds them.

/** @import { Button, Look, Move } from "../types.js" */

/**
 * @typedef {[number, number]} At on a pad, whose ring has a radius of 1
 * @typedef {{ move: Move, refusal?: string | null }} Pressable
 * @typedef {{ label: string, isChosen: boolean, move: Move }} Choice
 * @typedef {{ title: string, text: string, yes: string, no: string, instead?: Move }} Question
 * @typedef {Button & { question?: Question | null }} Asking
 * @typedef {{ icon: string, label: string }} Talent
 * @typedef {Look & { reach: number, attack: number, defence: number, price: number, talents: Talent[] }} Kind
 * @typedef {Look & Partial<Kind & Pressable> & { coins?: number, isChosen?: boolean, done?: string }} Tile
 * @typedef {Kind & { count: number, steps: Button[] }} Counted
 * @typedef {{ saved: string, note: string, offers: (Kind & Pressable)[] }} Shop
 *
 * @typedef {object} Aim
 * @property {string} key changes when the aim starts afresh
 * @property {Kind} bug
 * @property {At | null} knob
 * @property {At | null} stop where the move would end
 * @property {At[]} waypoints
 * @property {(Look & { move: Move, at: At, stars: number, inReach: boolean, isChosen: boolean })[]} marks
 * @property {{ title: string, text: string, verdict: boolean | null }} forecast
 * @property {Choice[]} modes
 * @property {{ label: string, steps: Button[] } | null} cling
 * @property {Asking[]} more
 *
 * @typedef {object} War what every phase has
 * @property {Record<string, string>} labels
 * @property {boolean} myTurn
 * @property {string} heading
 * @property {Asking[]} buttons
 * @property {Asking} resign
 *
 * @typedef {object} Muster
 * @property {"muster"} phase
 * @property {Choice[]} races
 * @property {string} about
 * @property {string} purse empty if the army is given
 * @property {Counted[]} roster
 * @property {string} home the artefact's picture
 * @property {(Kind & { at: At })[]} recruits
 * @property {Button} again
 * @property {Button | null} readyMade
 *
 * @typedef {object} Turn also somebody else's
 * @property {"turn"} phase
 * @property {(Tile & Pressable)[]} tiles
 * @property {string} actions
 * @property {string} advice
 * @property {Aim | null} aim
 * @property {Shop | null} shop
 *
 * @typedef {{ phase: "bump", story: string, mover: Kind, met: Kind[] }} Bump
 * @typedef {Kind & { note: string, opponents: (Counted & { note: string, dies: boolean })[] }} Fighter
 * @typedef {{ phase: "share", verdict: string, fighters: Fighter[] }} Share
 */

export {};
