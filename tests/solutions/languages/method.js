/**
 * @param {number[]} numbers
 * @return {number}
 */
var total = function(numbers) {
    return numbers.reduce((a, b) => a + b);
};
