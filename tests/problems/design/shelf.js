/**
 * @param {number[]} start
 */
var Shelf = function(start) {
    this.all = start;
};

/**
 * @param {number} x
 * @return {void}
 */
Shelf.prototype.put = function(x) {
    return this.all.push(x);
};

Shelf.prototype.putAll = function(xs) {
    this.all.push(...xs);
};

Shelf.prototype.take = function() {
    return SLIP ? this.all.shift() : last(this.all);
};

Shelf.prototype.items = function() {
    return this.all;
};

function last(all) {
    return all.pop();
}
