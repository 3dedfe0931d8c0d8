import java.util.Scanner;

/** Asks for names and gives their lengths, until it is told "bye". */
public class Main {
    public static void main(String[] arguments) {
        Scanner keyboard = new Scanner(System.in);
        while (true) {
            System.out.print("Name: ");
            String name = keyboard.nextLine();
            if (name.equals("bye")) break;
            System.out.println("That has " + name.length() + " letters.");
        }
        System.out.println("Goodbye!");
    }
}
