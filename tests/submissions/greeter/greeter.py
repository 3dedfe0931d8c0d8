"""Asks for names and gives their lengths, until it is told "bye"."""

while (name := input("Name: ")) != "bye":
    print(f"That has {len(name)} letters.")
print("Goodbye!")
