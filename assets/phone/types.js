// The shapes of the views that the computer sends. bugbattle/phones builds them.

/**
 * @typedef {{ name: string, color: string, picture: string }} Look
 * @typedef {{ type: string } & Record<string, unknown>} Move
 * @typedef {{ label: string, icon: string, move: Move, refusal: string | null, primary: boolean }} Button
 * @typedef {{ text: string, mood: string, number: number }} Notice
 * @typedef {{ equation: string, rows: number[], staying: number, caption: string }} RowsOfBugs
 * @typedef {{ text: string, goOn: string }} Pause
 * @typedef {{ color: string, label: string, symbol: string }} Color
 * @typedef {Look & { place?: number | null, score?: string }} Standing
 *
 * @typedef {object} Face
 * @property {string} color
 * @property {string} colorName
 * @property {string} symbol
 * @property {string} picture
 * @property {[string, string, string]} name its first letter, its middle and its last letter
 * @property {string} number or a sum in its place
 * @property {boolean} isSum
 * @property {number} dots
 * @property {string | null} power
 * @property {number} strength
 *
 * @typedef {object} Chat
 * @property {{ number: number, name: string, text: string }[]} lines
 * @property {{ id: string, label: string }[]} phrases
 * @property {number} longest 0 if nobody may type
 *
 * @typedef {object} Frame what every view has
 * @property {string} screen
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {string} refusal
 * @property {string} [secret]
 * @property {string} [token]
 * @property {Look | null} [me]
 * @property {Look | null} [subject] whom the heading names
 * @property {string} [holdUp]
 * @property {Pause} [pause]
 * @property {Notice | null} [notice]
 * @property {Chat | null} [chat]
 *
 * @typedef {{ do: "hello", secret?: string, code?: string, token?: string }
 *   | { do: "join", name: string, avatar: string }
 *   | { do: "chat", text: string, ready_made: boolean }
 *   | { do: "leave" }
 *   | { do: "resume" }
 *   | { do: "pick", option: string, value: number }
 *   | { do: "move", move: Move }} Command
 *
 * @typedef {object} App what a screen can do
 * @property {(command: Command) => void} send
 * @property {(move: Move) => void} move
 * @property {() => void} redraw
 * @property {(text: string, mood?: string) => void} tell
 * @property {() => void} openMenu
 */

export {};
