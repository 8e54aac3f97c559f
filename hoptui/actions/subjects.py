"""Finding the network that a lesson's step is about, by playing the lesson's solutions."""

from hoptui.actions.rehearsal import rehearse, steps_up_to
from hoptui.actions.table import lesson_key
from hoptui.lessons.lesson import Lesson
from hoptui.lessons.subject import Subject, parts_of


def subject_of(lesson: Lesson, index: int) -> Subject:
    """Return the network of the last set-up, with the changes that later steps ask for.

    `index` is the step's index. A set-up is the new network that some steps begin with. The
    settings that this step's own goal names are left out, because the student has yet to change
    them.
    """
    steps = steps_up_to(lesson, index)
    networks = []  # as each step finds it, and then as the last step leaves it
    for ws in rehearse(lesson, steps, lesson_key, strict=False):
        networks.append(parts_of(ws))
    networks.append(parts_of(ws))

    subject = Subject(networks[0])
    for number, before, after in zip(steps, networks, networks[1:], strict=False):
        subject = subject.after_step(lesson.steps[number].goal, before, after)
    return subject.without(lesson.steps[index].goal)
