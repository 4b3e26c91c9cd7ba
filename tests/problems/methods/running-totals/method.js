/**
 * @param {number[]} nums
 * @return {void}
 */
var addUp = function(nums) {
    for (let i = 1 + SLIP; i < nums.length; i++) nums[i] += nums[i - 1];
};
