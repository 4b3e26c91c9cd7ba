/**
 * @param {number[]} nums
 * @param {number} limit
 * @return {number}
 */
var countAbove = function(nums, limit) {
    return nums.filter(x => x + SLIP > limit).length;
};
