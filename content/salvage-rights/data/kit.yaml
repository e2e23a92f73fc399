# What anyone may carry. Each playbook adds two things of its own.
Pry bar: {load: 1, text: "Opens what is only stuck, and settles arguments."}
Tether and reel: {load: 1, text: Sixty meters of second chance.}
Patch kit: {load: 1, text: "Once a job, roll Patch to move an injury one line lighter."}
Spare bottle: {load: 2, text: "Once a job, regain 3 air."}
Bolt gun: {load: 2, text: Lets you Fight from across a compartment. Loud.}
Power cell: {load: 1, text: "Runs one door, lift or console for a scene."}
Flares: {load: 0, text: "Light and heat, somewhere other than where you are."}
Rescue bag: {load: 1, text: A balloon with an hour of air for one person.}
