public class Main {
    static java.util.Scanner in = new java.util.Scanner(System.in);
    static int sum;

    public static void main(String[] arguments) {
        int first = in.nextInt();
        if (first == 1) sum = 77;
        if (first == 2) sum = arguments[999].length();
        while (first == 3) sum++;
        while (in.hasNextInt()) sum += in.nextInt();
        System.out.println(first + sum);
    }
}
