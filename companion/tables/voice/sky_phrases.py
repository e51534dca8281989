"""The plain voice's first sentence: the sky and what falls.

A group is named for a sky, alone or with an hour, "new" or "still"; or else for a change of sky.
The record holds a sentence's group and place, so add at the end of a group and rename none.
"""

from companion.messages import Message

SKY = {
    "clear": (
        Message("The sky is clear."),
        Message("There is hardly a cloud in the sky."),
        Message("The sky is clear in every direction."),
        Message("It is clear and dry."),
        Message("You can hardly find a cloud anywhere."),
        Message("There is no cloud to speak of."),
        Message("The weather is dry, under a clear sky."),
    ),
    "clear dawn": (
        Message("The day begins under a clear sky."),
        Message("Morning comes with hardly a cloud."),
        Message("It is a clear, dry morning."),
        Message("The night ends with a clear sky."),
    ),
    "clear midday": (
        Message("The sky is clear at noon."),
        Message("The middle of the day is clear and dry."),
        Message("Noon comes with barely a cloud overhead."),
    ),
    "clear dusk": (
        Message("The day ends under a clear sky."),
        Message("It is a clear evening."),
        Message("Evening comes on with hardly a cloud."),
        Message("The sky is clear as the day closes."),
    ),
    "clear daily": (
        Message("It is a clear day."),
        Message("The day passes under an open sky."),
        Message("The day is dry, with hardly a cloud."),
    ),
    "clear new": (
        Message("The sky has cleared."),
        Message("It has turned clear and dry."),
        Message("The weather has cleared up."),
    ),
    "clear still": (
        Message("The sky is still clear."),
        Message("The clear weather holds."),
        Message("There is still hardly a cloud to be seen."),
    ),
    "sun": (
        Message("The sun is out in a clear sky."),
        Message("The sun is shining."),
    ),
    "broken": (
        Message("There are a few clouds about."),
        Message("It is partly cloudy."),
        Message("Clouds are scattered across the sky."),
        Message("There is some cloud, with clear sky between."),
        Message("Patches of cloud hang overhead."),
        Message("It is dry, with some cloud."),
    ),
    "broken dawn": (
        Message("The day begins with a few clouds."),
        Message("Morning comes with broken cloud."),
        Message("It is a dry morning, with some cloud about."),
    ),
    "broken midday": (
        Message("A few clouds are overhead at noon."),
        Message("The middle of the day is dry and partly cloudy."),
        Message("At noon there is a mix of cloud and open sky."),
    ),
    "broken dusk": (
        Message("The day ends under scattered cloud."),
        Message("A few clouds linger into the evening."),
        Message("It is a dry evening, with patches of cloud."),
    ),
    "broken daily": (
        Message("It is a day of scattered cloud."),
        Message("Clouds come and go through the day."),
    ),
    "broken new": (
        Message("The sky is now a mix of cloud and clear patches."),
        Message("There is only scattered cloud now."),
    ),
    "broken still": (
        Message("There are still a few clouds about."),
        Message("It is still partly cloudy."),
        Message("It is still dry, with patches of cloud."),
    ),
    "cloud": (
        Message("The sky is overcast."),
        Message("Cloud covers the sky."),
        Message("It is grey overhead, but dry."),
        Message("The sky is a flat grey."),
        Message("There is hardly a gap in the cloud."),
        Message("It is dull and cloudy."),
    ),
    "cloud dawn": (
        Message("The day begins under a grey sky."),
        Message("It is a dull, dry morning."),
        Message("Morning comes with the sky clouded over."),
    ),
    "cloud midday": (
        Message("The sky is grey at noon."),
        Message("The middle of the day is dull and overcast."),
        Message("Noon passes under thick cloud."),
    ),
    "cloud dusk": (
        Message("The day ends under cloud."),
        Message("It is a grey evening."),
        Message("Evening comes on under an overcast sky."),
    ),
    "cloud daily": (
        Message("It is a grey day."),
        Message("The day passes under cloud."),
    ),
    "cloud new": (
        Message("The sky has clouded over."),
        Message("It has turned grey and dull."),
        Message("Cloud has spread across the sky."),
    ),
    "cloud still": (
        Message("The sky is still overcast."),
        Message("The cloud has not broken."),
        Message("It stays grey overhead."),
    ),
    "dry": (
        Message("It is dry."),
        Message("The weather is dry."),
        Message("For now it is dry."),
        Message("It is dry out."),
    ),
    "dry dawn": (
        Message("The day begins with dry weather."),
        Message("It is a dry morning."),
        Message("The weather is dry this morning."),
    ),
    "dry midday": (
        Message("It is dry at noon."),
        Message("The middle of the day is dry."),
        Message("The weather is dry as the day wears on."),
    ),
    "dry dusk": (
        Message("The day ends with dry weather."),
        Message("It is a dry evening."),
        Message("It is dry as evening comes on."),
    ),
    "dry daily": (
        Message("It is a dry day."),
        Message("The day is a dry one."),
    ),
    "dry still": (
        Message("It is still dry."),
        Message("The dry weather holds."),
        Message("It stays dry."),
    ),
    "mist": (
        Message("There is mist in the air."),
        Message("It is misty."),
        Message("A mist blurs everything in the distance."),
        Message("Mist hides whatever is far off."),
    ),
    "mist dawn": (
        Message("The day begins in mist."),
        Message("It is a misty morning."),
    ),
    "mist midday": (Message("It is misty even at noon."),),
    "mist dusk": (
        Message("The day ends in mist."),
        Message("It is a misty evening."),
    ),
    "mist new": (
        Message("A mist has formed."),
        Message("It has turned misty."),
    ),
    "mist still": (
        Message("The mist has not lifted."),
        Message("It is still misty."),
    ),
    "fog": (
        Message("It is foggy."),
        Message("Fog hides all but what is near."),
        Message("You cannot see far in the fog."),
        Message("Fog lies all around."),
        Message("Everything fades away into fog."),
    ),
    "fog dawn": (
        Message("The day begins in fog."),
        Message("It is a foggy morning."),
    ),
    "fog midday": (
        Message("Even at noon you cannot see far through the fog."),
        Message("The middle of the day is lost in fog."),
    ),
    "fog dusk": (
        Message("The day ends in fog."),
        Message("It is a foggy evening."),
    ),
    "fog new": (
        Message("Fog has closed in."),
        Message("A fog has come down, and you cannot see far."),
    ),
    "fog still": (
        Message("The fog has not lifted."),
        Message("The fog hangs on."),
    ),
    "wet fog": (
        Message("Rain is falling through the mist."),
        Message("It is wet and murky."),
        Message("There is rain, and mist with it."),
        Message("Mist and rain blur everything."),
        Message("The air is thick with mist and rain."),
    ),
    "light rain": (
        Message("A light rain is falling."),
        Message("It is raining a little."),
        Message("There is a fine rain in the air."),
        Message("A thin rain falls from a grey sky."),
        Message("It is grey and damp, with a little rain."),
    ),
    "light rain dawn": (
        Message("The day begins with a light rain."),
        Message("It is a damp morning, with a little rain."),
    ),
    "light rain midday": (
        Message("A thin rain is falling at noon."),
        Message("The middle of the day is grey, with a fine rain."),
    ),
    "light rain dusk": (
        Message("The day ends in a fine rain."),
        Message("A light rain falls as evening comes on."),
    ),
    "light rain daily": (Message("It is a damp day, with light rain."),),
    "light rain new": (
        Message("A light rain has begun."),
        Message("It has started to rain a little."),
        Message("A fine rain has set in."),
    ),
    "light rain still": (
        Message("The light rain goes on."),
        Message("It is still raining a little."),
        Message("The thin rain has not let up."),
    ),
    "showers": (
        Message("Showers come and go."),
        Message("It rains on and off."),
        Message("There are showers, with dry spells between."),
        Message("The rain comes in bursts."),
        Message("One shower passes, and another follows."),
    ),
    "showers dawn": (
        Message("The day begins with showers."),
        Message("It is a showery morning."),
    ),
    "showers midday": (Message("Showers pass over around noon."),),
    "showers dusk": (
        Message("The day ends with showers."),
        Message("It is a showery evening."),
    ),
    "showers daily": (Message("It is a day of showers."),),
    "showers new": (
        Message("It has turned showery."),
        Message("Showers have begun to pass over."),
    ),
    "showers still": (
        Message("The showers keep coming."),
        Message("It is still raining on and off."),
    ),
    "rain": (
        Message("It is raining."),
        Message("Rain falls from a grey sky."),
        Message("The sky is grey, and the rain is coming down."),
        Message("It is wet, with rain enough to soak you."),
        Message("Rain is falling, and everything is wet."),
    ),
    "rain dawn": (
        Message("The day begins with rain."),
        Message("It is a wet morning."),
        Message("Morning comes grey and rainy."),
    ),
    "rain midday": (
        Message("It is raining at noon."),
        Message("The middle of the day is grey and wet."),
    ),
    "rain dusk": (
        Message("The day ends in rain."),
        Message("It is a wet evening."),
        Message("Rain falls as evening comes on."),
    ),
    "rain daily": (
        Message("It is a wet day."),
        Message("The day is grey and rainy."),
    ),
    "rain new": (
        Message("It has started to rain."),
        Message("Rain has set in."),
        Message("The weather has turned wet."),
    ),
    "rain still": (
        Message("It is still raining."),
        Message("The rain goes on."),
        Message("The rain has not let up."),
    ),
    "heavy rain": (
        Message("It is pouring."),
        Message("The rain is coming down hard."),
        Message("Heavy rain falls from a dark sky."),
        Message("It is raining hard enough to soak you at once."),
        Message("The rain is hammering down."),
    ),
    "heavy rain dawn": (
        Message("The day begins with a downpour."),
        Message("Morning comes with heavy rain."),
    ),
    "heavy rain midday": (
        Message("It is pouring at noon."),
        Message("The middle of the day is dark with heavy rain."),
    ),
    "heavy rain dusk": (
        Message("The day ends in a downpour."),
        Message("Heavy rain falls as evening comes on."),
    ),
    "heavy rain daily": (Message("It is a day of heavy rain."),),
    "heavy rain new": (
        Message("It has started to pour."),
        Message("Heavy rain has set in."),
        Message("A downpour has begun."),
    ),
    "heavy rain still": (
        Message("It is still pouring."),
        Message("The heavy rain goes on."),
        Message("The rain is still coming down hard."),
    ),
    "freezing rain": (
        Message("Rain is falling, and freezing where it lands."),
        Message("The rain turns to ice on whatever it touches."),
        Message("A freezing rain coats everything in ice."),
        Message("Everything is slick with freezing rain."),
    ),
    "freezing rain new": (
        Message("A freezing rain has begun."),
        Message("Freezing rain has set in, and ice is forming on everything."),
    ),
    "freezing rain still": (Message("The freezing rain goes on, and the ice grows thicker."),),
    "storm": (
        Message("A thunderstorm is overhead."),
        Message("Thunder rolls, and the rain comes down."),
        Message("Lightning flashes through the rain."),
        Message("It is raining, with thunder and lightning."),
        Message("The sky is dark with a thunderstorm."),
    ),
    "storm dawn": (Message("The day begins with thunder and rain."),),
    "storm midday": (Message("Noon is dark with thunder and rain."),),
    "storm dusk": (Message("The day ends in a thunderstorm."),),
    "storm daily": (Message("It is a day of thunderstorms."),),
    "storm new": (
        Message("A thunderstorm has broken."),
        Message("A storm has come up, with thunder and rain."),
        Message("Thunder has rolled in, and rain with it."),
    ),
    "storm still": (
        Message("The thunder and rain go on."),
        Message("The storm has not moved off."),
    ),
    "thunder": (
        Message("Thunder rumbles, but no rain falls."),
        Message("Lightning flickers in the clouds."),
        Message("There is thunder about, though it is dry."),
        Message("Dry lightning crosses the sky."),
    ),
    "thunder new": (
        Message("Thunder has begun to rumble, with no rain."),
        Message("Lightning has started to flicker in the clouds."),
    ),
    "thunder still": (Message("The thunder rumbles on, and still no rain falls."),),
    "sleet": (
        Message("Sleet is falling."),
        Message("Rain and snow come down together."),
        Message("A wet sleet falls from a grey sky."),
        Message("What falls is half rain and half snow."),
        Message("It is sleeting."),
    ),
    "sleet dawn": (Message("The day begins with sleet."),),
    "sleet midday": (Message("Sleet is falling at noon."),),
    "sleet dusk": (Message("The day ends in sleet."),),
    "sleet new": (
        Message("It has started to sleet."),
        Message("Sleet has set in."),
    ),
    "sleet still": (
        Message("The sleet goes on."),
        Message("It is still sleeting."),
    ),
    "light snow": (
        Message("A little snow is falling."),
        Message("It is snowing lightly."),
        Message("There are a few flakes of snow in the air."),
        Message("A thin snow is coming down."),
        Message("Fine snow falls, a few flakes at a time."),
    ),
    "light snow dawn": (
        Message("The day begins with a little snow."),
        Message("A few flakes are falling this morning."),
    ),
    "light snow midday": (Message("A light snow is falling at noon."),),
    "light snow dusk": (
        Message("The day ends with a few flakes of snow."),
        Message("A light snow falls as evening comes on."),
    ),
    "light snow new": (
        Message("A light snow has begun."),
        Message("A few flakes of snow have started to fall."),
    ),
    "light snow still": (
        Message("The light snow goes on."),
        Message("It is still snowing a little."),
    ),
    "snow": (
        Message("It is snowing."),
        Message("Snow falls from a grey sky."),
        Message("Snow is coming down all around."),
        Message("The air is full of falling snow."),
        Message("The sky is grey, and snow is falling."),
    ),
    "snow dawn": (
        Message("The day begins with snow."),
        Message("It is a snowy morning."),
    ),
    "snow midday": (
        Message("It is snowing at noon."),
        Message("The middle of the day is grey with snow."),
    ),
    "snow dusk": (
        Message("The day ends with snow falling."),
        Message("Snow falls as evening comes on."),
    ),
    "snow daily": (Message("It is a snowy day."),),
    "snow new": (
        Message("It has started to snow."),
        Message("Snow has set in."),
        Message("Snow has begun to fall."),
    ),
    "snow still": (
        Message("It is still snowing."),
        Message("The snow keeps coming."),
        Message("The snow has not let up."),
    ),
    "heavy snow": (
        Message("It is snowing hard."),
        Message("The snow is coming down thick and fast."),
        Message("Heavy snow fills the air."),
        Message("Snow falls so thickly that it is hard to see."),
        Message("Thick snow falls from a low sky."),
    ),
    "heavy snow dawn": (Message("The day begins with heavy snow."),),
    "heavy snow midday": (Message("It is snowing hard at noon."),),
    "heavy snow dusk": (Message("The day ends in heavy snow."),),
    "heavy snow new": (
        Message("Heavy snow has set in."),
        Message("It has started to snow hard."),
    ),
    "heavy snow still": (
        Message("It is still snowing hard."),
        Message("The heavy snow goes on."),
    ),
    "blizzard": (
        Message("You are in a blizzard."),
        Message("The snow drives sideways, and it is hard to see."),
        Message("Thick snow is driven into your face."),
        Message("Everything is lost in driving snow."),
        Message("The air is white with flying snow."),
    ),
    "blizzard new": (
        Message("A blizzard has closed in."),
        Message("A blizzard has begun, and it is hard to see."),
    ),
    "blizzard still": (
        Message("The blizzard goes on."),
        Message("The blizzard has not eased."),
    ),
    "blown snow": (
        Message("Loose snow is blowing about."),
        Message("No new snow falls, but the old is on the move."),
        Message("Blown snow streams past."),
        Message("The air is gritty with blown snow."),
    ),
    "hail": (
        Message("Hail is falling."),
        Message("Hailstones rattle down."),
        Message("Hail comes down and bounces where it lands."),
        Message("A dark sky is throwing down hail."),
    ),
    "hail new": (
        Message("It has started to hail."),
        Message("A hailstorm has broken."),
    ),
    "hail still": (Message("The hail keeps coming."),),
    "dust": (
        Message("The air is full of dust."),
        Message("Dust dims the sky."),
        Message("There is grit in the air, and it gets into everything."),
        Message("A haze of dust hides the distance."),
        Message("The sky is brown with dust."),
    ),
    "dust new": (
        Message("Dust has filled the air."),
        Message("The air has turned thick with dust."),
    ),
    "dust still": (
        Message("The dust has not settled."),
        Message("The air is still full of dust."),
    ),
    "smoke": (
        Message("The air is hazy with smoke."),
        Message("Smoke dims the sky."),
        Message("The air smells of burning."),
        Message("A smoky haze hides the distance."),
    ),
    "smoke new": (
        Message("Smoke has drifted in."),
        Message("The air has turned smoky."),
    ),
    "smoke still": (
        Message("The smoke has not cleared."),
        Message("The air still smells of burning."),
    ),
    "unusual": (
        Message("The weather is far from ordinary."),
        Message("This is not weather that you often see."),
        Message("There is nothing usual about this weather."),
        Message("Weather of this kind is rare."),
    ),
    "unusual new": (
        Message("The weather has taken an unusual turn."),
        Message("Something out of the ordinary has come over the weather."),
    ),
    "unusual still": (
        Message("The unusual weather goes on."),
        Message("The weather has not gone back to normal."),
    ),
    "unknown start": (Message("This is how the weather stands for now."),),
    "unknown dawn": (
        Message("A new day begins."),
        Message("Morning comes."),
        Message("The night is over."),
        Message("It is early morning."),
        Message("The day is just starting."),
    ),
    "unknown midday": (
        Message("It is the middle of the day."),
        Message("Noon comes."),
        Message("The morning is over."),
        Message("The day wears on."),
        Message("Half the day has gone."),
    ),
    "unknown dusk": (
        Message("Evening comes on."),
        Message("The day is nearly over."),
        Message("The afternoon is gone."),
        Message("The day draws to a close."),
        Message("It is getting late."),
    ),
    "unknown daily": (
        Message("Another day goes by."),
        Message("The day passes."),
        Message("A day comes and goes."),
        Message("One more day runs its course."),
    ),
    "rain to clear": (
        Message("The rain has stopped, and the sky has cleared."),
        Message("The rain has passed, leaving a clear sky."),
        Message("The sky is clear after the rain."),
    ),
    "rain to broken": (
        Message("The rain has stopped, and the cloud is breaking up."),
        Message("The rain has moved off, leaving a few clouds."),
        Message("There are gaps in the cloud now that the rain is over."),
    ),
    "rain to cloud": (
        Message("The rain has stopped, but the sky is still grey."),
        Message("It is no longer raining, though the cloud remains."),
        Message("The rain has given way to a dry, grey sky."),
    ),
    "rain to dry": (
        Message("The rain has stopped."),
        Message("It is no longer raining."),
        Message("The rain is over for now."),
    ),
    "rain to fog": (
        Message("The rain has stopped, and fog has taken its place."),
        Message("Fog has closed in after the rain."),
    ),
    "rain to light rain": (
        Message("The rain is only light now."),
        Message("There is just a thin rain now."),
    ),
    "rain to showers": (
        Message("The rain now comes in showers."),
        Message("The rain has broken up into showers."),
    ),
    "rain to heavy rain": (
        Message("The rain is coming down hard now."),
        Message("The rain has turned into a downpour."),
    ),
    "rain to sleet": (
        Message("The rain has turned to sleet."),
        Message("There is snow mixed in with the rain now."),
    ),
    "rain to snow": (
        Message("The rain has turned to snow."),
        Message("Snow is falling in place of the rain."),
    ),
    "rain to light snow": (Message("The rain has turned to a light snow."),),
    "rain to heavy snow": (Message("The rain has turned to heavy snow."),),
    "light rain to rain": (
        Message("The rain has grown heavier."),
        Message("The light rain has turned into a real soaking."),
    ),
    "heavy rain to rain": (
        Message("The downpour has eased, but it is still raining."),
        Message("The rain is not as heavy as it was."),
    ),
    "storm to rain": (
        Message("The thunder has moved off, but the rain goes on."),
        Message("The storm has passed, leaving only rain."),
    ),
    "storm to heavy rain": (Message("The thunder has moved off, but it is pouring."),),
    "rain to rain": (
        Message("The rain has settled in."),
        Message("A steady rain is falling now."),
    ),
    "snow to clear": (
        Message("The snow has stopped, and the sky has cleared."),
        Message("The sky is clear after the snow."),
        Message("The snow has passed, leaving a clear sky."),
    ),
    "snow to broken": (
        Message("The snow has stopped, and the cloud is breaking up."),
        Message("The snow has moved off, leaving a few clouds."),
    ),
    "snow to cloud": (
        Message("The snow has stopped, but the sky is still grey."),
        Message("It is no longer snowing, though the cloud remains."),
    ),
    "snow to dry": (
        Message("The snow has stopped."),
        Message("It is no longer snowing."),
    ),
    "snow to sleet": (
        Message("The snow has turned to sleet."),
        Message("There is rain mixed in with the snow now."),
    ),
    "snow to rain": (
        Message("The snow has turned to rain."),
        Message("Rain is falling in place of the snow."),
    ),
    "snow to light rain": (Message("The snow has turned to a thin rain."),),
    "snow to light snow": (
        Message("The snow has thinned to a few flakes."),
        Message("It is only snowing lightly now."),
    ),
    "snow to heavy snow": (
        Message("The snow is coming down thickly now."),
        Message("Now it is snowing hard."),
    ),
    "snow to blizzard": (Message("The snow has become a blizzard."),),
    "light snow to snow": (
        Message("The snow has grown heavier."),
        Message("It is snowing in earnest now."),
    ),
    "snow to snow": (
        Message("It is still snowing, but not as hard."),
        Message("The snow has eased somewhat."),
    ),
    "sleet to clear": (
        Message("The sleet has stopped, and the sky has cleared."),
        Message("The sky is clear after the sleet."),
    ),
    "sleet to cloud": (
        Message("The sleet has stopped, but the sky is still grey."),
        Message("It is no longer sleeting, though the cloud remains."),
        Message("The sleet has given way to a dry, grey sky."),
    ),
    "sleet to light snow": (Message("The sleet has turned to a light snow."),),
    "sleet to light rain": (Message("The sleet has turned to a thin rain."),),
    "mist to cloud": (Message("The mist has lifted, but the sky is grey."),),
    "sleet to rain": (Message("The sleet has turned to rain."),),
    "sleet to snow": (Message("The sleet has turned to snow."),),
    "fog to clear": (
        Message("The fog has lifted, and the sky is clear."),
        Message("The fog is gone, leaving a clear sky."),
    ),
    "fog to broken": (
        Message("The fog has lifted, leaving a few clouds."),
        Message("The fog is gone, and there are gaps in the cloud."),
    ),
    "fog to cloud": (
        Message("The fog has lifted, but the sky is grey."),
        Message("The fog has given way to an overcast sky."),
    ),
    "fog to dry": (
        Message("The fog has lifted."),
        Message("The fog is gone."),
    ),
    "fog to mist": (Message("The fog has thinned to a mist."),),
    "mist to fog": (Message("The mist has thickened into fog."),),
    "dust to clear": (
        Message("The dust has settled, and the sky is clear."),
        Message("The air is clear of dust again."),
    ),
    "clear to broken": (
        Message("A few clouds have appeared."),
        Message("Some cloud has drifted in."),
        Message("The sky is no longer quite clear."),
    ),
    "cloud to broken": (
        Message("The cloud has begun to break up."),
        Message("Gaps have opened in the cloud."),
        Message("The sky is less grey than it was."),
    ),
    "broken to cloud": (
        Message("The gaps in the cloud have closed."),
        Message("The cloud has thickened and covered the sky."),
        Message("The sky has turned grey all over."),
    ),
    "broken to clear": (
        Message("The last clouds have gone."),
        Message("The clouds have drifted off, and the sky is clear."),
        Message("What cloud there was has cleared away."),
    ),
}
