/**
 * @param {number[][]} rows
 * @param {number} factor
 * @param {boolean} negate
 * @return {number[][]}
 */
var scale = function(rows, factor, negate) {
    return rows.map(row => row.map(x => x * factor * (negate ? SLIP - 1 : 1)));
};
