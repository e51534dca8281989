"""The plain voice's second sentence: the warmth and the wind, or how they have changed.

The record holds a sentence's group and place, so add at the end of a group and rename none.
"""

from companion.messages import Message

AIR = {
    "bitter calm": (
        Message("The air is still and bitterly cold."),
        Message("There is no wind, but the cold hurts to breathe."),
        Message("The cold is severe, and nothing stirs."),
        Message("It is calm, and far below freezing."),
        Message("Hardly a breath moves the frozen air."),
    ),
    "bitter light": (
        Message("It is bitterly cold, and even the light breeze stings."),
        Message("A slight wind sharpens the bitter cold."),
        Message("The cold is intense, with a little wind."),
        Message("It is far below freezing, with a light breeze."),
        Message("There is not much wind, but the cold bites hard."),
    ),
    "bitter fresh": (
        Message("It is bitterly cold, and the wind numbs bare skin."),
        Message("A brisk wind makes the deep cold worse."),
        Message("The wind is keen, and the cold goes right through you."),
        Message("It is far below freezing, and breezy too."),
    ),
    "bitter strong": (
        Message("A strong wind drives the bitter cold through any clothing."),
        Message("It is blowing hard, and dangerously cold."),
        Message("The wind is strong, and so cold that it burns."),
        Message("It is far below freezing, and very windy."),
    ),
    "bitter gale": (
        Message("A gale is blowing, and the cold is deadly."),
        Message("It is bitterly cold, in a wind that is hard to walk against."),
        Message("The gale makes the bitter cold all but unbearable."),
    ),
    "bitter": (
        Message("It is bitterly cold."),
        Message("The cold is intense."),
        Message("It is so cold that it hurts to breathe."),
    ),
    "freezing calm": (
        Message("The air is still and freezing."),
        Message("It is below freezing, with no wind to speak of."),
        Message("It is calm, and cold enough to freeze water."),
    ),
    "freezing light": (
        Message("It is freezing, with a light breeze."),
        Message("A little wind stirs the freezing air."),
        Message("The breeze is slight, but it is icy."),
    ),
    "freezing fresh": (
        Message("It is freezing, and the wind has an edge."),
        Message("A brisk, icy wind is blowing."),
        Message("It is below freezing, and the wind makes it feel colder."),
    ),
    "freezing strong": (
        Message("A strong, icy wind is blowing."),
        Message("It is freezing, and blowing hard."),
        Message("The wind is strong, and cold enough to numb your face."),
    ),
    "freezing gale": (
        Message("An icy gale is blowing."),
        Message("It is freezing, in a wind that is hard to walk against."),
        Message("The gale is cold enough to take your breath away."),
    ),
    "freezing": (
        Message("It is freezing."),
        Message("The air is icy."),
        Message("It is cold enough to freeze water."),
    ),
    "cold calm": (
        Message("The air is cold and still."),
        Message("It is cold, with no wind to speak of."),
        Message("It is calm, but there is a real chill."),
        Message("Hardly a breath moves the cold air."),
    ),
    "cold light": (
        Message("It is cold, with a light breeze."),
        Message("A slight wind adds to the chill."),
        Message("The air is cold, and there is a little wind."),
        Message("The breeze is gentle but cold."),
    ),
    "cold fresh": (
        Message("A brisk, cold wind is blowing."),
        Message("It is cold, and the wind makes it feel colder."),
        Message("There is a raw edge to the wind."),
        Message("It is cold and breezy."),
    ),
    "cold strong": (
        Message("A strong, cold wind is blowing."),
        Message("It is cold, and blowing hard."),
        Message("The wind is strong and raw."),
    ),
    "cold gale": (
        Message("A cold gale is blowing."),
        Message("It is cold, in a wind that is hard to walk against."),
        Message("The wind is raw, and at gale force."),
    ),
    "cold": (
        Message("It is cold."),
        Message("There is a real chill in the air."),
        Message("The air is cold."),
    ),
    "cool calm": (
        Message("The air is cool and still."),
        Message("It is cool, with no wind to speak of."),
        Message("It is calm, and a little chilly."),
        Message("Hardly a breath moves the cool air."),
    ),
    "cool light": (
        Message("It is cool, with a light breeze."),
        Message("A gentle, cool wind is blowing."),
        Message("The air is cool, and there is a little wind."),
        Message("There is a slight chill on the breeze."),
    ),
    "cool fresh": (
        Message("It is cool and breezy."),
        Message("A brisk, cool wind is blowing."),
        Message("The wind is fresh, and a little chilly."),
        Message("The air is cool, with a good breeze."),
    ),
    "cool strong": (
        Message("It is cool, and blowing hard."),
        Message("A strong wind makes it feel colder than it is."),
        Message("The wind is strong and chilly."),
    ),
    "cool gale": (
        Message("It is cool, and blowing a gale."),
        Message("A chilly gale makes it hard to walk."),
        Message("The air is cool, and the wind is at gale force."),
    ),
    "cool": (
        Message("It is cool."),
        Message("The air is on the cool side."),
        Message("It is a little chilly."),
    ),
    "mild calm": (
        Message("The air is mild and still."),
        Message("It is mild, with no wind to speak of."),
        Message("It is calm, and neither warm nor cold."),
        Message("Hardly a breath moves the mild air."),
    ),
    "mild light": (
        Message("It is mild, with a light breeze."),
        Message("A soft, mild wind is blowing."),
        Message("The air is mild, and there is a little wind."),
        Message("It is neither warm nor cold, and the breeze is gentle."),
    ),
    "mild fresh": (
        Message("It is mild and breezy."),
        Message("A brisk wind is blowing, but it is not cold."),
        Message("The air is mild, with a good breeze."),
        Message("The wind is fresh, though the air is mild."),
    ),
    "mild strong": (
        Message("It is mild, but blowing hard."),
        Message("A strong wind is blowing, though it is not cold."),
        Message("The air is mild, and the wind tugs at your clothes."),
    ),
    "mild gale": (
        Message("It is mild, but blowing a gale."),
        Message("The wind is not cold, but it is hard to walk against."),
        Message("A gale is blowing, though the air is mild."),
    ),
    "mild": (
        Message("It is mild."),
        Message("It is neither warm nor cold."),
        Message("The air is mild."),
    ),
    "warm calm": (
        Message("The air is warm and still."),
        Message("It is warm, with no wind to speak of."),
        Message("It is calm and warm."),
        Message("Hardly a breath moves the warm air."),
    ),
    "warm light": (
        Message("It is warm, with a light breeze."),
        Message("A soft, warm wind is blowing."),
        Message("The air is warm, and there is a little wind."),
        Message("The breeze is gentle and warm."),
    ),
    "warm fresh": (
        Message("It is warm and breezy."),
        Message("A brisk, warm wind is blowing."),
        Message("The air is warm, with a good breeze."),
        Message("It is warm, though the wind is fresh."),
    ),
    "warm strong": (
        Message("It is warm, and blowing hard."),
        Message("A strong, warm wind is blowing."),
        Message("The air is warm, and the wind tugs at your clothes."),
    ),
    "warm gale": (
        Message("A warm gale is blowing."),
        Message("The wind is warm, and hard to walk against."),
        Message("It is warm, but blowing a gale."),
    ),
    "warm": (
        Message("It is warm."),
        Message("The air is warm."),
        Message("It feels warm out."),
    ),
    "hot calm": (
        Message("The air is hot and still."),
        Message("It is hot, with no wind to ease it."),
        Message("Nothing stirs in the heat."),
        Message("Hardly a breath moves the hot air."),
    ),
    "hot light": (
        Message("It is hot, with a light breeze."),
        Message("What little wind there is does not ease the heat."),
        Message("The air is hot, and the breeze is slight."),
        Message("A gentle breeze moves the hot air about."),
    ),
    "hot fresh": (
        Message("It is hot and breezy."),
        Message("A brisk wind makes the heat easier to bear."),
        Message("The air is hot, with a good breeze."),
        Message("It is hot, even with the wind blowing."),
    ),
    "hot strong": (
        Message("A strong, hot wind is blowing."),
        Message("It is hot, and blowing hard."),
        Message("The wind is strong, but it does not cool you."),
    ),
    "hot gale": (
        Message("A hot gale is blowing."),
        Message("The wind is hot, and hard to walk against."),
        Message("It is hot, and blowing a gale."),
    ),
    "hot": (
        Message("It is hot."),
        Message("The air is hot."),
        Message("It is hot enough to make you sweat."),
    ),
    "searing calm": (
        Message("The heat is fierce, and the air does not move."),
        Message("It is stifling, without a breath of wind."),
        Message("The air is still, and almost too hot to breathe."),
    ),
    "searing light": (
        Message("The heat is fierce, and the light breeze is no help."),
        Message("It is scorching, with only a little wind."),
        Message("Even the breeze is hot."),
    ),
    "searing fresh": (
        Message("The heat is fierce, and the wind only adds to it."),
        Message("A brisk, scorching wind is blowing."),
        Message("It is breezy, but far too hot."),
    ),
    "searing strong": (
        Message("A strong, scorching wind is blowing."),
        Message("It is blowing hard, and the heat is fierce."),
        Message("The wind is strong, and so hot that it stings."),
    ),
    "searing gale": (
        Message("A scorching gale is blowing."),
        Message("The heat is fierce, in a wind that is hard to walk against."),
        Message("The gale is hot enough to crack your lips."),
    ),
    "searing": (
        Message("The heat is fierce."),
        Message("It is scorching."),
        Message("It is almost too hot to move."),
    ),
    "calm": (
        Message("The air is still."),
        Message("There is no wind to speak of."),
        Message("It is calm."),
        Message("Hardly a breath of wind is stirring."),
    ),
    "light": (
        Message("There is a light breeze."),
        Message("A gentle wind is blowing."),
        Message("There is a little wind."),
        Message("The wind is slight."),
    ),
    "fresh": (
        Message("It is breezy."),
        Message("A brisk wind is blowing."),
        Message("There is a good breeze."),
        Message("The wind is fresh."),
    ),
    "strong": (
        Message("A strong wind is blowing."),
        Message("It is blowing hard."),
        Message("The wind tugs at your clothes."),
        Message("It is very windy."),
    ),
    "gale": (
        Message("A gale is blowing."),
        Message("The wind is hard to walk against."),
        Message("The wind is at gale force."),
        Message("You have to lean into the wind."),
    ),
    "violent": (
        Message("The wind is so violent that you can barely stand."),
        Message("The wind tears loose whatever is not tied down."),
        Message("You have to shout to be heard over the wind."),
        Message("The wind is strong enough to knock you down."),
    ),
    "violent cold": (
        Message("The wind is violent and cold, and you can barely stand in it."),
        Message("A cold wind tears loose whatever is not tied down."),
        Message("The wind is cold, and strong enough to knock you down."),
    ),
    "colder": (
        Message("It has turned much colder."),
        Message("The cold has come on quickly."),
        Message("It is a good deal colder than it was."),
    ),
    "colder quiet": (
        Message("It has turned much colder, though there is little wind."),
        Message("There is not much wind, but it is far colder than it was."),
    ),
    "colder windy": (
        Message("It has turned much colder, and the wind makes it worse."),
        Message("The wind is blowing a good deal colder now."),
    ),
    "cooler": (
        Message("It has turned cooler."),
        Message("It is a good deal cooler than it was."),
        Message("Much of the warmth has gone out of the air."),
    ),
    "cooler quiet": (
        Message("It has turned cooler, with little wind."),
        Message("There is not much wind, but it is cooler than it was."),
    ),
    "cooler windy": (
        Message("It has turned cooler, and it is windy."),
        Message("The wind is blowing cooler now."),
    ),
    "milder": (
        Message("It is not as cold as it was."),
        Message("The cold has eased."),
        Message("Some of the chill has gone out of the air."),
    ),
    "milder quiet": (
        Message("The cold has eased, and there is little wind."),
        Message("It is not as cold as it was, and the wind is slight."),
    ),
    "milder windy": (
        Message("It is windy, but not as cold as it was."),
        Message("The cold has eased, in spite of the wind."),
    ),
    "warmer": (
        Message("It has turned much warmer."),
        Message("It is a good deal warmer than it was."),
        Message("The air has warmed quickly."),
    ),
    "warmer quiet": (
        Message("It has turned much warmer, with little wind."),
        Message("There is not much wind, and it is far warmer than it was."),
    ),
    "warmer windy": (
        Message("It is windy, but much warmer than it was."),
        Message("The wind is blowing a good deal warmer now."),
    ),
    "rising": (
        Message("The wind has picked up."),
        Message("It has turned windy."),
        Message("It is blowing much harder than it was."),
    ),
    "rising cold": (
        Message("The wind has picked up, and it is cold."),
        Message("A cold wind has sprung up."),
        Message("It is cold, and much windier than it was."),
    ),
    "rising cool": (
        Message("The wind has picked up, and it feels cool."),
        Message("A cool wind has sprung up."),
    ),
    "rising mild": (
        Message("The wind has picked up, though it is mild."),
        Message("It is mild, but much windier than it was."),
    ),
    "rising warm": (
        Message("A warm wind has sprung up."),
        Message("It is warm, and much windier than it was."),
    ),
    "rising hot": (
        Message("A hot wind has sprung up."),
        Message("It is hot, and much windier than it was."),
    ),
    "falling": (
        Message("The wind has died down."),
        Message("The wind has dropped."),
        Message("It is much less windy than it was."),
    ),
    "falling cold": (
        Message("The wind has died down, but it is cold."),
        Message("It is cold, though the wind has dropped."),
        Message("The cold is easier to bear now that the wind has dropped."),
    ),
    "falling cool": (
        Message("The wind has died down, and the air is cool."),
        Message("It is cool, and much less windy than it was."),
    ),
    "falling mild": (
        Message("The wind has died down, and it is mild."),
        Message("It is mild now that the wind has dropped."),
    ),
    "falling warm": (
        Message("The wind has died down, and it is warm."),
        Message("It feels warm now that the wind has dropped."),
    ),
    "falling hot": (
        Message("The wind has died down, leaving only the heat."),
        Message("It is hot, and the wind has dropped."),
    ),
    "same dawn": (
        Message("The night has brought no change."),
        Message("Little has changed overnight."),
        Message("The weather is as it was last night."),
        Message("The same weather has lasted through the night."),
    ),
    "same midday": (
        Message("Little has changed since morning."),
        Message("The weather has been like this all morning."),
        Message("The morning has brought no change."),
        Message("The weather is much as it was first thing."),
    ),
    "same dusk": (
        Message("Little has changed since noon."),
        Message("The weather has been like this all afternoon."),
        Message("The afternoon has brought no change."),
        Message("The weather is much as it was at noon."),
    ),
    "same daily": (
        Message("Little has changed since yesterday."),
        Message("The weather is much as it was yesterday."),
        Message("Yesterday's weather has held."),
    ),
    "changed": (
        Message("The weather has changed."),
        Message("The weather is not what it was."),
        Message("There has been a turn in the weather."),
        Message("Different weather has moved in."),
    ),
}
