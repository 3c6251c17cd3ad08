// The shapes of the data: first what tools/grader/trace/ writes, then what is made of it.

/**
 * @typedef {object} PageData
 * @property {string} exercise
 * @property {string} title
 * @property {string} file
 * @property {string} source
 * @property {string} status As in the JSON of `check`.
 * @property {boolean} isOneCase Only the case that was asked for was judged.
 * @property {string} seed
 * @property {string} failedCase The case that the findings are from.
 * @property {Finding[]} findings
 * @property {string[]} omissions
 * @property {Run | null} run Null if the answer could not be built.
 */

/**
 * @typedef {object} Finding
 * @property {string} kind
 * @property {string} title
 * @property {string} message
 * @property {string} cause
 * @property {number} line 0 for none.
 * @property {number} otherLine
 * @property {{thread: number[], block: number[]}[]} threads Those that the message names.
 */

/**
 * @typedef {object} Run
 * @property {string} caseName
 * @property {string} caseLabel
 * @property {boolean} isOptimised
 * @property {CaseBuffer[]} buffers
 * @property {number} launchCount
 * @property {Record<string, number>[][]} counters By launch: a `line`, and its counts by name.
 * @property {string} shapes A recording of the arrays alone, from `-G` code.
 * @property {string} printed
 */

/**
 * @typedef {object} CaseBuffer
 * @property {string} name
 * @property {string} elements
 * @property {number} elementBytes
 * @property {number} cells
 * @property {number} cols 0 unless it is a matrix in one allocation.
 * @property {number} pitchBytes 0 unless its rows are padded.
 * @property {number[]} rowLengths Empty unless it is a table of separate rows.
 * @property {boolean} isInput
 * @property {boolean} isOutput
 * @property {boolean} isScalar
 * @property {boolean} onHost
 * @property {boolean} isReturned False if the call ended before the buffer could be read back.
 * @property {[number, number, Fault][]} faults Runs of cells: the first, and how many.
 * @property {number} faultCount
 * @property {number[]} changedPadding Counted in cells from the start of the allocation.
 * @property {boolean} hasAllValues
 * @property {Record<number, string>} values By cell: "BEFORE|AFTER|EXPECTED".
 */

/** @typedef {"wrong" | "unwritten"} Fault */
/** @typedef {"read" | "write" | "atomic" | "print" | "shuffle"} Action */

/**
 * @typedef {object} TracedArray An allocation or a variable.
 * @property {string} name
 * @property {string} space "global", "shared", "constant" or "local".
 * @property {number} bytes
 * @property {string} elements
 * @property {number} elementBytes 0 if unknown.
 * @property {number[]} sides
 * @property {boolean} isGiven It is one of the case's buffers, or a row of one.
 * @property {number} start In the block's shared memory.
 * @property {string} kernel Empty for an allocation.
 * @property {number} narrowest The fewest bytes that a lane asked for.
 * @property {Sheet} [sheet]
 * @property {number} [row] If the sheet draws several arrays, one to a row.
 */

/**
 * @typedef {object} Part The lanes of a request that fall in one array.
 * @property {TracedArray | undefined} array
 * @property {boolean} isRefused
 * @property {number} lanes
 * @property {number[]} runs Of byte offsets: first, stride, count, and so on.
 */

/**
 * @typedef {object} Request One instruction of one warp.
 * @property {Block} block
 * @property {number} warp
 * @property {number} step How many barriers the block had passed.
 * @property {number} line
 * @property {Action} action
 * @property {number} bytes For each lane.
 * @property {number} lanes
 * @property {number} cost Sectors or wavefronts.
 * @property {number} detail With sectors, the bytes used; with wavefronts, the conflicts.
 * @property {Part[]} parts
 */

/**
 * @typedef {object} Block
 * @property {Launch} launch
 * @property {number} index
 * @property {Request[]} requests
 * @property {number[]} barriers Their lines, in the order in which they were passed.
 * @property {boolean} isCut
 */

/**
 * @typedef {object} Launch
 * @property {number} number From 0.
 * @property {string} kernel
 * @property {number[]} grid
 * @property {number[]} blockDim
 * @property {Block[]} blocks Those that were recorded.
 * @property {Set<TracedArray>} arrays
 */

/**
 * @typedef {object} Sheet A buffer as it is drawn.
 * @property {number} id
 * @property {string} name
 * @property {string} space
 * @property {string} elements
 * @property {number} elementBytes
 * @property {number[]} sides As the student indexes it.
 * @property {number} cells
 * @property {number} rows
 * @property {number} cols
 * @property {number} stride Cells from one drawn row to the next.
 * @property {boolean} isWrapped Its drawn rows are only pieces of one long row.
 * @property {number} [usedCols] If its rows are padded.
 * @property {Set<number>} [changedPadding]
 * @property {number[]} [rowStarts] If each row is an allocation. The last is the end.
 * @property {string} [remark]
 * @property {CaseBuffer} [buffer]
 * @property {(Fault | undefined)[]} [faults] By cell of the buffer.
 * @property {boolean} isAlwaysShown
 */

/** @typedef {{sheet: Sheet, row: number, col: number}} Cell */
/** @typedef {{request: Request, thread: number}} Touch */

/**
 * @typedef {object} Spot Where a finding happened.
 * @property {Block} [block]
 * @property {number} [thread]
 * @property {Request} [request]
 * @property {Cell} [cell]
 * @property {Touch} [rival] The other side of a race.
 */

/**
 * @typedef {object} Trace
 * @property {PageData} data
 * @property {string[]} lines Of the source.
 * @property {Launch[]} launches
 * @property {boolean} isFull The recording ran out of room.
 * @property {Sheet[]} sheets
 * @property {Spot[]} spots One for each finding.
 */

/**
 * @typedef {object} State What the reader has picked.
 * @property {Block | undefined} block
 * @property {"block" | "warp" | "thread"} who
 * @property {number} thread It also says which warp.
 * @property {number} step -1 for all.
 * @property {number} line 0 for all.
 * @property {Request | undefined} request
 * @property {Cell | undefined} cell
 * @property {number} finding -1 for none.
 */

/**
 * @typedef {object} View All that a part of the page is drawn from.
 * @property {Trace} trace
 * @property {State} state
 * @property {Request[]} requests Those that the state picks.
 * @property {Request | undefined} current The one whose cells are outlined.
 * @property {(changes: Partial<State>) => void} update
 */

export {};
