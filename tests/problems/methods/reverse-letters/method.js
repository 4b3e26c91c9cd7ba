/**
 * @param {character[]} s
 * @return {void}
 */
var reverseLetters = function(s) {
    s.push(...s.splice(SLIP).reverse());
};
