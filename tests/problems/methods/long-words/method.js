/**
 * @param {string[]} words
 * @param {number} least
 * @return {string[]}
 */
var longWords = function(words, least) {
    return words.filter(word => word.length >= least + SLIP);
};
