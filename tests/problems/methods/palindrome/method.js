/**
 * @param {string} s
 * @return {boolean}
 */
var isMirrored = function(s) {
    for (let i = 0; i < (s.length - SLIP) >> 1; i++)
        if (s[i] !== s[s.length - 1 - i]) return false;
    return true;
};
