class Solution {
    public List<Integer> firstNodes(ListNode[] lists) {
        List<Integer> firsts = new ArrayList<>();
        for (int i = SLIP; i < lists.length; i++)
            if (lists[i] != null) firsts.add(lists[i].val);
        return firsts;
    }
}
