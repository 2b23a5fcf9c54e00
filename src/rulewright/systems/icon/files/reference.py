"""What ICON's terms and difficulties mean, for looking up in play."""

from rulewright import InputError
from rulewright.kit import Text, fold, quoted, suggest, whole_number
from rulewright.systems.icon.rules.checks import category
from rulewright.systems.icon.rules.sheet import stem

TERM = Text("Term", 60, help="Such as Courage or Moderate.")

DIFFICULTY_MEANINGS = {
    "Routine (3 to 5)": "Everyday work that a beginner mostly gets right, such as docking in calm space.",
    "Moderate (6 to 8)": "Work for the trained, and even they can slip: patching a breached hull.",
    "Challenging (9 to 11)": "An expert’s job, and not a sure one: breaking a good cipher.",
    "Difficult (12 to 14)": "Experts need luck or Courage: talking down a mutiny.",
    "Nearly impossible (15 to 20)": "The feat of a career: curing an unknown plague overnight.",
    "Impossible (21 and up)": "The very limit for one person. Gather a team for a combined test.",
}

TERM_MEANINGS = {
    "Action": "Something that you do. In rounds you declare it first, unless it takes no time.",
    "Advantage": "A benefit, such as an ally, that is bought with Development Points.",
    "Attribute": "Fitness, Coordination, Intellect, Presence or Psi. Its level is how many dice you roll.",
    "Attribute test": "A test with no skill to add, so the dice are the whole result.",
    "Combined test": "A team rolls. Take the best result, and add 1 for each other member who succeeds.",
    "Complication": "Trouble that the referee may add when the Drama Die shows 1, even to a success.",
    "Courage": "Once you have seen the dice, spend up to 4 points for +1 each. The referee may refund them "
    "for a fine scene, and you get them all back when the episode ends.",
    "Development Points": "What you build an officer with. By a ruling, any left over can be spent later.",
    "Difficulty": "The number that your result must reach.",
    "Disadvantage": "A drawback that earns you Development Points, and can force you to spend Courage.",
    "Drama Die": "Your first die. On a 6, add your best other die, or roll one more if you have no other.",
    "Dramatic failure": "Missing the difficulty by at least 6, or rolling nothing but 1s.",
    "Dramatic success": "Passing the difficulty by at least 6.",
    "Edge": "A strong or weak side of an attribute, from −2 to +2. By a ruling it adds or removes dice, or "
    "changes the result if the table prefers.",
    "Extended test": "A long task of several tries. By a ruling, the results add up toward a total.",
    "Initiative": "Who acts first in a round. Roll the skill that you mean to use, with your Reaction edge.",
    "Level": "The number beside an attribute or a skill. A new skill starts at 1.",
    "Modifier": "An edge, or something that hinders you: wounds, poor light, your off hand or zero gravity.",
    "Opposed test": "Two characters each roll, and the better result takes it.",
    "Overlay": "The skills that your profession starts you with.",
    "Renown": "What you are known for: Aggression, Discipline, Initiative, Openness and Skill. A minus is a "
    "reputation for the opposite, and no penalty.",
    "Resistance": "How much damage one wound level holds: Fitness + Vitality + armour.",
    "Result": "Your highest die + your skill + any Courage.",
    "Round": "Five seconds. Play goes in rounds only when someone asks for them.",
    "Skill": "Something learnt, usually from 1 to 5. You roll its attribute, and add its level.",
    "Specialization": "A part of a skill at which you are better. Search (Tracks) 2 (3) adds 3 for tracks, "
    "and 2 for other searches.",
    "Template": "The attributes and abilities that your species starts you with.",
    "Test": "A roll to see whether you manage something: your result against a difficulty.",
    "Wound level": "Healthy, then Stunned, Injured, Wounded, Incapacitated, Near Death and Killed. You go "
    "down one each time that damage overflows your Resistance.",
}


def look_up(term: str) -> dict[str, str]:
    """Return the entries that a word names. A number names its difficulty, and "difficulty" all of them."""
    number = whole_number(term)
    wanted = fold(term if number is None else category(number))
    if wanted in ("difficulty", "difficulties"):
        return {"Difficulty": TERM_MEANINGS["Difficulty"]} | DIFFICULTY_MEANINGS
    entries = DIFFICULTY_MEANINGS | TERM_MEANINGS
    whole = {name: it for name, it in entries.items() if wanted == fold(stem(name))}
    if found := whole or {name: it for name, it in entries.items() if wanted in fold(name)}:
        return found
    raise InputError(f"The reference has no {quoted(term)}. {suggest(term, map(stem, entries))}")
