async def rename(person, nickname):
    person.club.env.backend.edit_member(person.club.guild.id, person.id, {"nick": nickname})
    await person.club.env.settle()
