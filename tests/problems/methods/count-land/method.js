/**
 * @param {character[][]} grid
 * @return {number}
 */
var countLand = function(grid) {
    return grid.slice(SLIP).flat().filter(cell => cell === '1').length;
};
