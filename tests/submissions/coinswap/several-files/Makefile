play: game.cpp rules.cpp
	g++ -O2 -o game game.cpp rules.cpp
	./game
