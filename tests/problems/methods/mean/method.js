/**
 * @param {number[]} nums
 * @return {number}
 */
const mean = (nums) => total(nums) / (nums.length + SLIP);

function total(nums) {
    return nums.reduce((a, b) => a + b);
}
